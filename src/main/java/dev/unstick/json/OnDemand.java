package dev.unstick.json;

import com.google.common.collect.Lists;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueDeserializerModifier;

/**
 * Works out how to read a part of a Kubernetes object only when one turns up. A pod's type reaches well over a hundred
 * others, and preparing for them all was the largest part of a short command's time.
 */
final class OnDemand extends ValueDeserializerModifier {

    private static final long serialVersionUID = 1;

    @Override
    public BeanDeserializerBuilder updateBuilder(
            DeserializationConfig config, BeanDescription.Supplier bean, BeanDeserializerBuilder builder) {
        for (SettableBeanProperty property : Lists.newArrayList(builder.getProperties())) {
            JavaType type = property.getType();
            if (isModel(bean.getBeanClass())
                    && isModel(type.getRawClass())
                    && type.isConcrete()
                    && !property.hasValueDeserializer()) {
                builder.addOrReplaceProperty(property.withValueDeserializer(new Deferred(type)), true);
            }
        }
        return builder;
    }

    private static boolean isModel(Class<?> type) {
        return type.getName().startsWith("io.fabric8.kubernetes.api.model.");
    }

    private static final class Deferred extends ValueDeserializer<Object> {

        private final JavaType type;
        private volatile @Nullable ValueDeserializer<Object> found;

        Deferred(JavaType type) {
            this.type = type;
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            ValueDeserializer<Object> reader = found;
            if (reader == null) {
                reader = context.findRootValueDeserializer(type);
                found = reader;
            }
            return reader.deserialize(parser, context);
        }
    }
}
