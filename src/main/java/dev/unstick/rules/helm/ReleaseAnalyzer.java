package dev.unstick.rules.helm;

import static java.util.Objects.requireNonNullElse;

import dev.unstick.model.Gap;
import dev.unstick.model.Known;
import dev.unstick.model.Listing;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Query;
import dev.unstick.rules.Analyzer;
import dev.unstick.rules.Cause;
import dev.unstick.rules.Context;
import dev.unstick.rules.PlainSubject;
import dev.unstick.rules.Subject;
import dev.unstick.rules.Survey;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.stream.Stream;

/** Listing Secrets is a right that few have and the shipped roles lack. A sweep without it says so where Helm is in use. */
public final class ReleaseAnalyzer implements Analyzer<Release> {

    @Override
    public String kind() {
        return "HelmRelease.helm.sh";
    }

    @Override
    public List<Class<? extends HasMetadata>> reads() {
        return List.of();
    }

    @Override
    public void survey(Survey survey) {
        Listing<Release> releases = releasesIn(requireNonNullElse(survey.scope().namespace(), ""), survey.context());
        if (!releases.complete() && survey.isLive() && isHelmInUse(survey)) {
            survey.unchecked(new Gap("Helm releases", Gap.Reason.NO_SECRETS, ""));
        }
        releases.items().stream()
                .filter(release -> survey.scope().covers(release.ref())
                        && (release.isPending() || release.status().equals("failed")))
                .forEach(release -> survey.suspect(release.ref(), "NotReady"));
    }

    private static boolean isHelmInUse(Survey survey) {
        return Stream.of(Deployment.class, StatefulSet.class, DaemonSet.class)
                .map(kind -> survey.all(kind)
                        .withLabels("app.kubernetes.io/managed-by=Helm")
                        .onlyMetadata())
                .anyMatch(workloads -> !survey.context().list(workloads).items().isEmpty());
    }

    private static Listing<Release> releasesIn(String namespace, Context context) {
        Listing<Secret> records = context.list(Query.ofHelmRecords(namespace));
        return new Listing<>(
                Release.allIn(records.items().stream().map(Secret::getMetadata).toList()), records.complete());
    }

    @Override
    public Known<Release> read(ObjectRef object, Context context) {
        return releasesIn(object.namespace(), context)
                .find(release -> release.ref().mayBe(object));
    }

    @Override
    public Subject describe(Release release, Context context) {
        GenericKubernetesResource object = new GenericKubernetesResource();
        object.setApiVersion("helm.sh/v3");
        object.setKind(release.ref().kind());
        object.setMetadata(new ObjectMetaBuilder()
                .withNamespace(release.ref().namespace())
                .withName(release.ref().name())
                .build());
        return new PlainSubject(object, release.status(), context);
    }

    @Override
    public List<Cause<Release>> causes(List<Cause<Release>> custom) {
        return List.of(Cause.warning(new HelmReleaseStuck()));
    }
}
