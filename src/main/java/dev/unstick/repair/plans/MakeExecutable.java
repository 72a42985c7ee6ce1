package dev.unstick.repair.plans;

import dev.unstick.judge.Chain;
import dev.unstick.plan.Plan;
import dev.unstick.repair.Repair;
import dev.unstick.rules.Context;
import dev.unstick.rules.failure.Launch;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** For a container whose program is a file of a ConfigMap or a Secret. Whoever may read the files may then run them. */
final class MakeExecutable implements Repair {
    private static final int READABLE = 0444;

    @Override
    public Optional<Plan> plan(Chain chain, Context context) {
        return chain.fact(Launch.Unexecutable.class)
                .flatMap(files -> PodTemplate.of(chain, context).flatMap(template -> of(template, files, context)));
    }

    private Optional<Plan> of(PodTemplate template, Launch.Unexecutable files, Context context) {
        int mode = files.mode() | ((files.mode() & READABLE) >> 2);
        return template.itemsOf("/spec/template/spec/volumes")
                .filter(volume -> template.at(volume + "/name").asString("").equals(files.volume()))
                .flatMap(volume -> Stream.of("configMap", "secret", "projected")
                        .map(source -> volume + "/" + source + "/defaultMode"))
                .filter(path -> template.at(path).asInt(-1) == files.mode())
                .findFirst()
                .map(path -> template.plan(
                        name(),
                        "Give the files of volume %s mode %04o in place of %04o."
                                .formatted(files.volume(), mode, files.mode()),
                        "Make the files of volume " + files.volume() + " executable",
                        List.of(template.set(path, mode)),
                        context));
    }
}
