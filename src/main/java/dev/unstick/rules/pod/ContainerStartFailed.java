package dev.unstick.rules.pod;

import dev.unstick.diagnosis.Finding;
import dev.unstick.knowledge.Interpretation;
import dev.unstick.knowledge.Reason;
import dev.unstick.knowledge.Stage;
import dev.unstick.rules.Context;
import dev.unstick.rules.Rule;
import dev.unstick.rules.failure.Launch;
import dev.unstick.rules.failure.Site;
import java.time.Instant;
import java.util.Optional;

final class ContainerStartFailed implements Rule<Facts> {

    @Override
    public Optional<Finding> examine(Facts facts, Context context) {
        return Startup.failingSince(facts).flatMap(since -> explain(facts, since));
    }

    static Optional<Finding> explain(Facts facts, Instant since) {
        return StartFailure.allOf(facts).findFirst().map(failure -> {
            Finding finding = failure.finding(facts, since, failure.container().title() + " cannot be started.");
            Optional<Interpretation> known = facts.context().interpret(Stage.CONTAINER_START, failure.error());
            Evidence.explained(
                    finding,
                    facts,
                    known.or(() -> Reason.named(failure.container().waitingReason())
                            .filter(reason -> reason.stage().isPresent())
                            .map(Reason::meaning)));
            known.ifPresent(
                    found -> new Launch(new Site(facts, failure.container(), finding)).resolve(found, failure.error()));
            return finding;
        });
    }
}
