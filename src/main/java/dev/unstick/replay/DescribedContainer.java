package dev.unstick.replay;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateRunning;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the containers out of a pod's description. */
final class DescribedContainer {

    private static final Pattern START = Pattern.compile(
            "(?<!\\S)(\\S++)(?<=:)\\s++(?:Container ID:\\s*+(?:(?!Image:)(\\S++)\\s++)?)?Image:\\s++(\\S++)");
    private static final Pattern AMOUNT =
            Pattern.compile("(?<!\\S)(cpu|memory):\\s+([\\d.]{1,20}[a-zA-Z]{0,2})(?!\\S)");
    private static final Pattern ENV_NAME = Pattern.compile("(?<!\\S)[A-Za-z_][\\w.-]*+:(?:\\s++|$)");
    private static final String[] AFTER_RESOURCES = {
        "Requests:", "Liveness:", "Readiness:", "Startup:", "Environment", "Mounts:"
    };

    private DescribedContainer() {}

    static void addAll(String section, List<Container> specs, List<ContainerStatus> statuses) {
        List<MatchResult> starts = START.matcher(section).results().toList();
        for (int i = 0; i < starts.size(); i++) {
            MatchResult start = starts.get(i);
            String body = section.substring(
                    start.end(), i + 1 < starts.size() ? starts.get(i + 1).start() : section.length());
            Container spec = spec(start, body);
            specs.add(spec);
            String state = Description.between(body, "State:", "Last State:", "Ready:");
            if (!state.isEmpty()) {
                ContainerStatus status = new ContainerStatus();
                status.setName(spec.getName());
                status.setContainerID(start.group(2));
                status.setState(state(state));
                status.setLastState(state(Description.between(body, "Last State:", "Ready:")));
                status.setReady(Description.word(body, "Ready").orElse("").equals("True"));
                status.setRestartCount(number(body, "Restart Count").orElse(0));
                statuses.add(status);
            }
        }
    }

    /** The env values are kept only so that they can be masked wherever a message repeats them. */
    private static Container spec(MatchResult start, String body) {
        Container spec = new Container();
        spec.setName(start.group(1).substring(0, start.group(1).length() - 1));
        spec.setImage(start.group(3));
        ResourceRequirements resources = new ResourceRequirements();
        resources.setLimits(amounts(Description.between(body, "Limits:", AFTER_RESOURCES)));
        resources.setRequests(amounts(Description.between(body, "Requests:", AFTER_RESOURCES)));
        spec.setResources(resources);
        ENV_NAME.splitAsStream(Description.between(body, "Environment:", "Mounts:"))
                .filter(value -> !value.startsWith("<"))
                .forEach(value -> spec.getEnv().add(new EnvVar("", value, null)));
        return spec;
    }

    private static Map<String, Quantity> amounts(String text) {
        return AMOUNT.matcher(text)
                .results()
                .collect(Collectors.toMap(m -> m.group(1), m -> new Quantity(m.group(2)), (first, again) -> first));
    }

    private static ContainerState state(String text) {
        ContainerState state = new ContainerState();
        String reason = Description.word(text, "Reason").orElse(null);
        String started =
                Description.date(text, "Started").map(Instant::toString).orElse(null);
        if (text.startsWith("Running")) {
            state.setRunning(new ContainerStateRunning(started));
        } else if (text.startsWith("Waiting")) {
            state.setWaiting(new ContainerStateWaiting(null, reason));
        } else if (text.startsWith("Terminated")) {
            ContainerStateTerminated end = new ContainerStateTerminated();
            end.setReason(reason);
            end.setExitCode(number(text, "Exit Code").orElse(null));
            end.setStartedAt(started);
            end.setFinishedAt(
                    Description.date(text, "Finished").map(Instant::toString).orElse(null));
            state.setTerminated(end);
        }
        return state;
    }

    private static Optional<Integer> number(String text, String label) {
        return Description.word(text, label)
                .filter(digits -> digits.matches("-?\\d{1,9}"))
                .map(Integer::valueOf);
    }
}
