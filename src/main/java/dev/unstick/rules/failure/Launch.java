package dev.unstick.rules.failure;

import com.google.common.collect.Sets;
import dev.unstick.knowledge.Failure;
import dev.unstick.knowledge.FinalCause;
import dev.unstick.knowledge.Interpretation;
import dev.unstick.knowledge.Target;
import dev.unstick.model.ObjectRef;
import dev.unstick.model.Words;
import dev.unstick.model.WorkloadView;
import io.fabric8.kubernetes.api.model.ConfigMap;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Holds an error of starting a container's program against its command, its mounts and the ConfigMaps behind them. */
public record Launch(Site site) {
    /** A volume whose files lack the execute bit, one of which is the program. */
    public record Unexecutable(String volume, int mode) {}

    private static final int DEFAULT_MODE = 0644;
    private static final Pattern EXECUTED = Pattern.compile("exec (/\\S++)(?<=[:\\w]) ");
    private static final Pattern MOUNTED_AT = Pattern.compile("(?:to rootfs )?at \\\\?\"(/[^\"\\\\]++)");
    private static final Pattern PROGRAMS = Pattern.compile("/(?:usr(?:/local)?/?|(?:usr/(?:local/)?)?s?bin/?)");

    /** Kubernetes expands the first form from the container's env, and leaves the others to a shell. */
    private static final Pattern REFERENCE =
            Pattern.compile("\\$\\([A-Za-z_]\\w*+\\)|\\$\\{[A-Za-z_]\\w*+}|\\$[A-Z_][A-Z0-9_]++");

    /** Returns whether the cluster settled it. */
    public boolean resolve(Interpretation known, String error) {
        String command = known.part("command").orElse("");
        return switch (known.id()) {
            case "command-not-found" -> hidden(command);
            case "command-not-executable" ->
                Mounted.holding(command, site).filter(this::unexecutable).isPresent();
            case "interpreter-missing" ->
                firstOf(EXECUTED, error)
                        .map(path -> Strings.CS.removeEnd(path, ":"))
                        .filter(this::script)
                        .isPresent();
            case "mount-file-on-directory" ->
                firstOf(MOUNTED_AT, error)
                        .flatMap(path -> Mounted.holding(path, site))
                        .filter(this::noSuchKey)
                        .isPresent();
            default -> false;
        };
    }

    private static Optional<String> firstOf(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst().map(found -> found.group(1));
    }

    private boolean hidden(String command) {
        if (command.startsWith("/")) {
            return Mounted.holding(command, site).isPresent()
                    && new Mounts(site).resolve(new Failure(FinalCause.FILE_MISSING, new Target.File(command)));
        }
        return Mounted.allOf(site)
                .filter(each -> PROGRAMS.matcher(each.mount().getMountPath()).matches())
                .anyMatch(each -> site.settle(
                        "It has " + each.describe() + ", which hides the programs that the image has there.",
                        "Mount the volume elsewhere, or mount its files one by one with subPath."));
    }

    private boolean unexecutable(Mounted mounted) {
        int mode = mounted.source().path("defaultMode").asInt(DEFAULT_MODE);
        if (!mounted.isConfig()
                || site.pod().isSketch()
                || (mode & 0111) != 0
                || mounted.source().findValue("mode") != null) {
            return false;
        }
        site.finding().involving(new Unexecutable(mounted.mount().getName(), mode));
        return site.settle(
                "That is on %s, whose files have mode %04o.".formatted(mounted.describe(), mode),
                "Give volume " + mounted.mount().getName()
                        + " a defaultMode with the execute bit, or run the file through sh.");
    }

    private boolean script(String path) {
        Optional<Mounted> mounted = Mounted.holding(path, site);
        Optional<ConfigMap> map = mounted.flatMap(this::mapOf);
        String text = map.map(found -> found.getData().get(keyOf(mounted.orElseThrow(), path)))
                .orElse("");
        String first = StringUtils.substringBefore(text, '\n');
        if (!first.startsWith("#!")) {
            return false;
        }
        ObjectRef root = ObjectRef.of(map.orElseThrow());
        String interpreter =
                Words.cut(StringUtils.substringBefore(first.substring(2).strip(), ' '), 100);
        // After an argument, a carriage return spoils only that.
        boolean spoilt = first.endsWith("\r") && !first.substring(2).strip().contains(" ");
        return spoilt
                ? site.settleAt(
                        root,
                        "It is a script in " + root.label() + " whose lines end in CR LF.",
                        "Save that key with LF line endings.")
                : site.settleAt(
                        root,
                        "It is a script in " + root.label() + " for " + interpreter + ", which the image lacks.",
                        "Name an interpreter that the image has in the script's first line, or use an image that has this one.");
    }

    private boolean noSuchKey(Mounted mounted) {
        String key = mounted.subPath();
        return mapOf(mounted)
                .filter(map -> !key.isEmpty() && !mounted.source().has("items"))
                .map(map ->
                        Sets.union(map.getData().keySet(), map.getBinaryData().keySet()))
                .filter(keys -> !keys.isEmpty() && !keys.contains(key))
                .filter(keys -> site.settle(
                        "The mount's subPath is " + key + ", and the keys of " + mounted.describe() + ", are "
                                + Words.some(keys, 6) + ".",
                        "Make the subPath one of those keys, or add that key."))
                .isPresent();
    }

    private static String keyOf(Mounted mounted, String path) {
        String file = mounted.subPath().isEmpty() ? mounted.restOf(path) : mounted.subPath();
        return mounted.source()
                .path("items")
                .valueStream()
                .filter(item -> item.path("path").asString("").equals(file))
                .map(item -> item.path("key").asString(""))
                .findFirst()
                .orElse(file);
    }

    /** Empty for one that has been edited since the container's last try, which met something else. */
    private Optional<ConfigMap> mapOf(Mounted mounted) {
        Instant tried = site.container().lastEndedAt().orElse(Instant.MAX);
        return mounted.object(site.namespace())
                .filter(object -> object.kind().equals("ConfigMap"))
                .flatMap(map -> site.context()
                        .nextLink()
                        .get(ConfigMap.class, map.namespace(), map.name())
                        .found())
                .filter(map -> new WorkloadView(map)
                        .changedAt()
                        .filter(tried::isBefore)
                        .isEmpty());
    }

    /** Whether the program's last words repeat a reference to a variable that its arguments hold. */
    public boolean unexpanded(String lastWords) {
        List<String> words = site.spec().stream()
                .flatMap(spec -> Stream.concat(spec.getCommand().stream(), spec.getArgs().stream()))
                .toList();
        // A shell's trace and its errors quote its script.
        return words.stream().noneMatch(word -> word.matches("-[a-z]*c|(?s).*\\n.*"))
                && words.stream()
                        .flatMap(word -> REFERENCE.matcher(word).results())
                        .map(MatchResult::group)
                        .filter(lastWords::contains)
                        .anyMatch(this::settleUnexpanded);
    }

    private boolean settleUnexpanded(String reference) {
        String name = StringUtils.strip(reference, "$(){}");
        String fact = "It was given " + reference + " as it is written";
        return reference.startsWith("$(")
                ? site.settle(
                        fact + ", which Kubernetes does where the container has no such variable.",
                        "Add " + name + " to the container's env, or correct the name in its arguments.")
                : site.settle(
                        fact + ": no shell runs the command, and Kubernetes expands only the form $(" + name + ").",
                        "Write $(" + name + "), and give the container that variable.");
    }
}
