# What programs and their runtimes log as they fail to start. The errors of the operating system are in final-causes.yaml.

- id: exec-format
  stages: [log]
  fault: pod
  pattern: 'exec format error'
  means: >-
    The program is built for another CPU architecture than the node's, as when an image from an ARM laptop runs on
    amd64. A script with no #! line fails the same way.
  fix: >-
    Build the image for the node's platform or for both, or select nodes by kubernetes.io/arch.
  source: https://github.com/mkerrisk/man-pages/blob/ae6b221882ce/man2/execve.2
  example: 'exec /app/server: exec format error'
  words: [architecture, arm64, amd64]

- id: script-line-endings
  stages: [log]
  fault: pod
  pattern: '\^M: bad interpreter|\$''\\r'': command not found|sh\\r''?: No such file'
  means: >-
    The script has Windows line endings, so each line ends in a stray carriage return.
  fix: >-
    Convert it to LF, pin that in .gitattributes, and rebuild the image.
  source: https://github.com/mkerrisk/man-pages/blob/ae6b221882ce/man2/execve.2
  example: '/usr/bin/env: ''bash\r'': No such file or directory'
  words: [crlf]

- id: environment-too-large
  stages: [log]
  fault: pod
  pattern: '(?:^|\s)exec \S+(?: failed)?: argument list too long|exec user process caused:? "?argument list too long'
  means: >-
    The kernel refuses the container's env or arguments for their size. One value may have 128 KiB, and each Service of
    the namespace adds several variables.
  fix: >-
    Mount large values as files, or set enableServiceLinks to false where the namespace has thousands of Services.
  source: https://github.com/mkerrisk/man-pages/blob/ae6b221882ce/man2/execve.2
  example: 'exec /bin/sh: argument list too long'
  words: [e2big]

- id: interpreter-missing
  stages: [log]
  fault: pod
  pattern: '(?:^|\s)exec \S+(?: failed)?: no such file or directory|exec user process caused:? "?no such file'
  means: >-
    The file is probably there, and what it needs in order to run is not: the interpreter on its #! line, which Windows
    line endings spoil, or glibc's loader in an Alpine or scratch image.
  fix: >-
    Convert a script to LF and check its first line. Link a binary statically, or use the base image that it was built
    for.
  source: https://github.com/mkerrisk/man-pages/blob/ae6b221882ce/man2/execve.2
  example: 'exec /docker-entrypoint.sh: no such file or directory'
  words: [crlf, musl]

- id: exec-not-permitted
  stages: [log]
  fault: pod
  pattern: '(?:^|\s)exec \S+: operation not permitted'
  means: >-
    The binary probably carries a file capability, such as NET_BIND_SERVICE, that the pod has dropped, and the kernel
    then refuses to run it.
  fix: >-
    Add that capability in securityContext, or use a build without it.
  source: https://github.com/mkerrisk/man-pages/blob/ae6b221882ce/man2/execve.2
  example: 'exec /usr/bin/caddy: operation not permitted'
  words: [capabilities]

- id: cpu-too-old
  stages: [log]
  fault: node
  pattern: 'CPU does not support x86-64-v\d|requires a CPU with AVX|can only be run on AMD64 processors with|Illegal instruction'
  means: >-
    The image needs processor features that this node lacks. In a virtual machine, a generic CPU type such as kvm64
    often hides them.
  fix: >-
    Give the machine the host's CPU type, or use an image built for older processors.
  source: https://github.com/docker-library/mongo/blob/2c69a57b939a/7.0/docker-entrypoint.sh
  example: 'Fatal glibc error: CPU does not support x86-64-v2'
  words: [avx]

- id: glibc-too-old
  stages: [log]
  fault: pod
  pattern: 'version [`'']GLIBC(?:XX)?_[\d.]+'' not found'
  means: >-
    The binary was built on a newer system than the image that it runs in.
  fix: >-
    Build and run on the same base release, or link statically.
  source: https://github.com/mkerrisk/man-pages/blob/ae6b221882ce/man8/ld.so.8
  example: '/app/server: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.34'' not found (required by /app/server)'

- id: shared-library-missing
  stages: [log]
  fault: pod
  pattern: 'cannot open shared object file|Error loading shared library'
  means: >-
    The image lacks a library that the program is linked against, typically left behind in the build stage.
  fix: >-
    Install it in the final image; ldd lists what is missing.
  source: https://github.com/mkerrisk/man-pages/blob/ae6b221882ce/man8/ld.so.8
  example: '/app/server: error while loading shared libraries: libssl.so.3: cannot open shared object file: No such file or directory'

- id: java-cgroup-v2
  stages: [log]
  fault: pod
  pattern: 'jdk\.internal\.platform\.(?:cgroupv2\.)?Cgroup(?:V2Subsystem|Info|SubsystemFactory)|because "anyController" is null'
  means: >-
    The JDK is too old for the way that this node's kernel lays out its cgroups, and crashes as it reads them.
  fix: >-
    Move to an image with a newer JDK. Until then, -XX:-UseContainerSupport avoids the code; set the heap size
    yourself with it.
  example: 'Caused by: java.lang.NullPointerException at jdk.internal.platform.cgroupv2.CgroupV2Subsystem.getInstance(Unknown Source)'

- id: java-heap
  stages: [log]
  fault: pod
  pattern: 'OutOfMemoryError: (?:Java heap space|GC overhead limit)'
  means: >-
    The JVM filled its own heap; the kernel did not kill it. By default the heap is only a quarter of the container's
    limit.
  fix: >-
    Raise -XX:MaxRAMPercentage or -Xmx, and the limit if need be. Take a heap dump if it keeps growing.
  source: https://github.com/openjdk/jdk/blob/jdk-21-ga/src/java.base/share/classes/java/lang/OutOfMemoryError.java
  example: 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'
  words: [jvm, outofmemoryerror]

- id: thread-limit
  stages: [log]
  fault: pod
  pattern: 'unable to create (?:new )?native thread|can''t start new thread|failed to create new OS thread'
  means: >-
    The process may not start another thread. It has probably reached the pod's limit on process ids, through a leak or
    a pool sized for all the node's CPUs.
  fix: >-
    Bound the thread pools, or raise the kubelet's podPidsLimit.
  source: https://github.com/mkerrisk/man-pages/blob/ae6b221882ce/man2/fork.2
  example: 'java.lang.OutOfMemoryError: unable to create native thread: possibly out of memory or process/resource limits reached'
  words: [pids]

- id: java-too-old
  stages: [log]
  fault: pod
  pattern: 'UnsupportedClassVersionError'
  means: >-
    The code was compiled for a newer Java than the image has. Class version 61 is Java 17, and 65 is Java 21.
  fix: >-
    Use a base image with that Java, or compile with an older --release.
  source: https://github.com/openjdk/jdk/blob/9d764ee48ee7/src/java.base/share/classes/java/lang/UnsupportedClassVersionError.java
  example: 'java.lang.UnsupportedClassVersionError: shop/Main has been compiled by a more recent version of the Java Runtime (class file version 65.0)'
  words: [jvm]

- id: java-main-missing
  stages: [log]
  fault: pod
  pattern: 'Could not find or load main class|Unable to access jarfile|no main manifest attribute'
  means: >-
    The JVM cannot find what to run. The path or class is wrong, a volume covers the jar, or the plain jar was copied
    instead of the executable one.
  fix: >-
    Compare the command with the image's files, and check the volume mounts.
  source: https://github.com/openjdk/jdk/blob/0249f90edc4e/src/java.base/share/classes/sun/launcher/resources/launcher.properties
  example: 'Error: Unable to access jarfile /app/app.jar'
  words: [jvm]

- id: spring-no-datasource
  stages: [log]
  fault: pod
  pattern: 'Failed to configure a DataSource'
  means: >-
    Spring Boot got no database URL. The profile that holds it is probably not active, or the variable did not reach the
    container.
  fix: >-
    Set SPRING_DATASOURCE_URL or SPRING_PROFILES_ACTIVE in the pod.
  source: https://github.com/spring-projects/spring-boot/blob/1b3b902d6342/module/spring-boot-jdbc/src/main/java/org/springframework/boot/jdbc/autoconfigure/DataSourceBeanCreationFailureAnalyzer.java
  example: 'Failed to configure a DataSource: ''url'' attribute is not specified and no embedded datasource could be configured.'

- id: service-link-collision
  stages: [log]
  fault: pod
  pattern: '(?:NumberFormatException|invalid literal for int|strconv\.(?:Atoi|ParseU?int)|invalid port|not a valid port).*tcp://'
  means: >-
    Kubernetes sets NAME_PORT=tcp://... for every Service in the namespace, and the program reads a variable of that
    name as its own setting.
  fix: >-
    Set enableServiceLinks: false on the pod, or set the variable yourself.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/envvars/envvars.go
  example: 'ValueError: invalid literal for int() with base 10: ''tcp://10.96.4.7:6379'''
  words: [enableservicelinks]

- id: node-heap
  stages: [log]
  fault: pod
  pattern: 'JavaScript heap out of memory'
  means: >-
    Node.js reached its own heap limit, which is separate from the container's.
  fix: >-
    Set --max-old-space-size in NODE_OPTIONS to about three quarters of the memory limit, raising both if need be.
  source: https://github.com/nodejs/node/blob/01d9cc054e21/src/node_errors.cc
  example: 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory'
  words: [nodejs, javascript]

- id: module-missing
  stages: [log]
  fault: pod
  pattern: 'Error: Cannot find module|ERR_MODULE_NOT_FOUND|ModuleNotFoundError: No module named'
  means: >-
    A dependency or the program's own code is not where the runtime looks. It was left out of the image, the working
    directory is wrong, or a volume covers it.
  fix: >-
    Install it in the final image, and check workingDir and the volume mounts.
  source: https://github.com/benoitc/gunicorn/blob/65ac1a3a4c0a/gunicorn/util.py
  example:
    - 'ModuleNotFoundError: No module named ''flask'''
    - 'Error: Cannot find module ''/app/dist/main.js'''
  words: [nodejs, python]

- id: gunicorn-boot-failed
  stages: [log]
  general: true
  fault: pod
  pattern: 'Worker failed to boot'
  means: >-
    The application raised an exception while Gunicorn imported it. This line is only the consequence.
  fix: >-
    Read the first traceback above it, or start with --preload to get just that one.
  source: https://github.com/benoitc/gunicorn/blob/65ac1a3a4c0a/gunicorn/arbiter.py
  example: 'gunicorn.errors.HaltServer: <HaltServer ''Worker failed to boot.'' 3>'

- id: gunicorn-worker-timeout
  stages: [log]
  fault: pod
  pattern: 'WORKER TIMEOUT'
  means: >-
    A Gunicorn worker was silent for longer than its timeout, 30 seconds by default, and was killed. A slow start under
    a low CPU limit is enough.
  fix: >-
    Raise --timeout or the CPU limit, and set --worker-tmp-dir /dev/shm.
  link: https://github.com/benoitc/gunicorn/blob/65ac1a3a4c0a/docs/content/guides/docker.md
  example: '[CRITICAL] WORKER TIMEOUT (pid:8)'
  words: [python]

- id: nginx-upstream-unresolved
  stages: [log]
  general: true
  fault: pod
  pattern: 'host not found in upstream'
  means: >-
    nginx resolves its upstreams once, at start, and quits if one is unknown. That Service does not exist yet or is in
    another namespace.
  fix: >-
    Create the Service first or use its full name, or resolve at request time with a resolver and a variable.
  source: https://github.com/nginx/nginx/blob/3f6f7824d4e2/src/http/modules/ngx_http_proxy_module.c
  example: 'nginx: [emerg] host not found in upstream "api" in /etc/nginx/conf.d/default.conf:12'

- id: nginx-needs-root
  stages: [log]
  fault: pod
  pattern: 'mkdir\(\) "/var/cache/nginx/\S+ failed|open\(\) "(?:/var)?/run/nginx\.pid" failed'
  means: >-
    The standard nginx image expects to be root on a writable file system, and this pod is not.
  fix: >-
    Use nginx-unprivileged, or mount emptyDirs at /var/cache/nginx and /var/run.
  link: https://github.com/nginx/docker-nginx-unprivileged/blob/e26803b6ff7c/README.md
  example: 'nginx: [emerg] mkdir() "/var/cache/nginx/client_temp" failed (13: Permission denied)'
  words: [openshift]

- id: nginx-config-invalid
  stages: [log]
  fault: pod
  pattern: '\[emerg\].*(?:unknown directive|is not allowed here|unexpected (?:end of file|")|invalid number of arguments)'
  means: >-
    nginx cannot parse its configuration. A whole nginx.conf mounted into conf.d, or the reverse, is a common cause.
  fix: >-
    Correct the line that it names, and test with nginx -t in the same image.
  source: https://github.com/nginx/nginx/blob/3f6f7824d4e2/src/core/ngx_conf_file.c
  example: 'nginx: [emerg] "server" directive is not allowed here in /etc/nginx/nginx.conf:1'

- id: file-limit
  stages: [log]
  fault: pod
  pattern: 'too many open files'
  means: >-
    The process has used up its file descriptors, probably by leaking connections. A program that watches files may have
    hit the node's inotify limit instead.
  fix: >-
    Count the entries of /proc/PID/fd over time, and fix the leak or raise the runtime's limit.
  link: https://github.com/kubernetes-sigs/kind/blob/fed268827e21/site/content/docs/user/known-issues.md
  example: 'accept tcp [::]:8080: accept4: too many open files'

- id: shell-command-missing
  stages: [log]
  fault: pod
  pattern: ': command not found|sh: (?:\d+: |line \d+: )?\S+: not found'
  means: >-
    A script calls a program that is not in the image or on its PATH.
  fix: >-
    Install it, or use an image that has it.
  source: https://github.com/containers/podman/blob/c6580b4a5219/docs/source/markdown/podman-run.1.md.in
  example: '/bin/sh: 1: curl: not found'

- id: bus-error
  stages: [log]
  fault: pod
  pattern: '\bBus error\b|\bSIGBUS\b'
  means: >-
    The program touched mapped memory that is not there. In a pod that is probably huge pages which it uses and has not
    asked for, or a /dev/shm that is too small.
  fix: >-
    Turn huge pages off in the program or request them for the container, or mount a larger emptyDir with medium Memory
    at /dev/shm.
  source: https://github.com/phpmyadmin/docker/issues/193
  example: 'Bus error (core dumped)'
