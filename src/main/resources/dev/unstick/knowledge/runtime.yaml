# Why the runtime cannot create or start a sandbox or a container.

- id: memory-limit-too-low
  stages: [sandbox, container-start]
  fault: pod
  pattern: 'container init was OOM-killed|possibly OOM-killed|memory limit \d+ too low|Minimum memory limit allowed'
  means: >-
    The pod's own memory limit is too small even for the runtime to start a process; the node is fine. Often the unit is
    wrong: 512m is half a byte, and 512 is 512 bytes.
  fix: >-
    Raise the memory limit, and write it with Mi or Gi.
  source: https://github.com/opencontainers/runc/blob/76d9cf5da568/libcontainer/process_linux.go
  example: 'Failed to create pod sandbox: OCI runtime create failed: runc create failed: unable to start container process: container init was OOM-killed (memory limit too low?): unknown'

- id: init-killed-early
  stages: [sandbox, container-start]
  fault: pod
  pattern: 'read init-p: connection reset by peer|final child''s pid from pipe.*EOF'
  means: >-
    The runtime's first process died before it could report. The likeliest cause is a memory limit that is far too
    small, such as m written for Mi.
  fix: >-
    Check the pod's memory limit. If it is sound, read dmesg on the node.
  source: https://github.com/Mirantis/k8s-netchecker-agent/issues/34
  example: 'OCI runtime create failed: runc create failed: unable to start container process: can''t get final child''s PID from pipe: EOF: unknown'

- id: sandbox-image
  stages: [sandbox]
  fault: node
  pattern: 'failed to get sandbox image|failed pulling image "[^"]*pause'
  means: >-
    The node cannot pull the pause image that every pod needs. Its name comes from the runtime's configuration, and a
    pod's pull secrets do not apply to it.
  fix: >-
    Make that image reachable, or point the runtime's sandbox image at a mirror. Pin it, so that garbage collection
    leaves it.
  source: https://github.com/containerd/containerd/blob/301026e58c61/internal/cri/server/podsandbox/sandbox_run.go
  example: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox image "registry.k8s.io/pause:3.9": failed to pull image "registry.k8s.io/pause:3.9": dial tcp 34.96.108.209:443: i/o timeout'
  words: [pause]

- id: runtime-handler-missing
  stages: [sandbox]
  fault: node
  pattern: 'no runtime for "(?P<handler>[^"]+)" is configured|failed to find runtime handler|runtime "[^"]+" binary not installed'
  means: >-
    The pod's RuntimeClass asks for {handler|a handler}, which this node's runtime has not been set up with.
  fix: >-
    Install the handler on the node, or give the RuntimeClass a node selector for the nodes that have it. If it is
    NVIDIA's, check that the container toolkit has finished, and edited the configuration file that the runtime reads.
  source: https://github.com/containerd/containerd/blob/301026e58c61/internal/cri/config/config.go
  example: 'Failed to create pod sandbox: rpc error: code = Unknown desc = failed to get sandbox runtime: no runtime for "nvidia" is configured'
  words: [nvidia, gvisor, kata]

- id: cgroup-driver-mismatch
  stages: [sandbox, container-start]
  fault: node
  pattern: 'expected cgroupsPath to be of format|cgroup manager conmon scope|did not receive slice as parent'
  means: >-
    The runtime uses the systemd cgroup driver and the kubelet uses cgroupfs.
  fix: >-
    Set cgroupDriver: systemd in the kubelet's configuration, and restart it.
  source: https://github.com/opencontainers/runc/blob/76d9cf5da568/libcontainer/specconv/spec_linux.go
  link: https://kubernetes.io/docs/setup/production-environment/container-runtimes/
  example: 'runc create failed: expected cgroupsPath to be of format "slice:prefix:name" for systemd cgroups, got "/kubepods/burstable/pod1/abc" instead'

- id: sandbox-keeps-changing
  stages: [sandbox]
  fault: node
  pattern: 'Pod sandbox changed, it will be killed and re-created'
  means: >-
    The pod's sandbox died under it. Once is normal after a node or runtime restart, and it also follows each failure to
    create one. If running pods keep losing theirs, the likely cause is a cgroup driver mismatch on cgroup v2.
  fix: >-
    Read any FailedCreatePodSandBox Event first, and check the node's network agent. If both are clear, set
    SystemdCgroup = true in containerd's configuration, to match the kubelet, and restart containerd.
  source: https://github.com/kubernetes/kubernetes/issues/110177
  link: https://kubernetes.io/docs/setup/production-environment/container-runtimes/
  example: 'Pod sandbox changed, it will be killed and re-created.'
  words: [sandboxchanged]

- id: name-reserved
  stages: [container-start, sandbox]
  fault: node
  pattern: 'failed to reserve (?:container|sandbox) name|name is reserved|error reserving (?:ctr|pod) name|Kubelet may be retrying requests'
  means: >-
    The runtime still holds the reserved name of an earlier attempt. That attempt may be slow, as on a saturated disk
    or while a large volume is relabelled, or may have been left behind when the node stopped hard.
  fix: >-
    Check the node's disk latency. If it never clears, or the node has lost power, remove the leftover with crictl rm
    or rmp, or restart the runtime.
  source: https://github.com/containerd/containerd/blob/301026e58c61/internal/cri/server/container_create.go
  example: 'Error: failed to reserve container name "app_web_shop_uid_3": name "app_web_shop_uid_3" is reserved for "1a2b"'

- id: hostname-too-long
  stages: [sandbox]
  fault: pod
  pattern: 'failed to construct FQDN|sethostname: invalid argument'
  means: >-
    The kernel allows a host name of 64 characters, and with setHostnameAsFQDN the pod's full name is longer.
  fix: >-
    Shorten the pod's, subdomain's or namespace's name, or turn setHostnameAsFQDN off.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/util/util.go
  example: 'Failed to create pod sandbox: failed to construct FQDN from pod hostname and cluster domain, FQDN a.b.shop.svc.cluster.local is too long (64 characters is the max, 70 characters requested)'

- id: resolv-conf-missing
  stages: [sandbox]
  fault: node
  pattern: 'open /run/systemd/resolve/resolv\.conf: no such file'
  means: >-
    The kubelet is set to read systemd-resolved's file, and that service does not run on this node.
  fix: >-
    Start systemd-resolved, or set resolvConf in the kubelet's configuration to the node's real file.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/network/dns/dns.go
  example: 'Failed to create pod sandbox: open /run/systemd/resolve/resolv.conf: no such file or directory'

- id: dra-prepare-failed
  stages: [sandbox, container-start]
  fault: node
  pattern: 'Failed to prepare dynamic resources|DRA driver \S+ is not registered'
  means: >-
    Devices were allocated to the pod, but the DRA driver's plugin on this node is absent or could not set them up.
  fix: >-
    Read the state and log of the driver's kubelet plugin on the node.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/cm/dra/plugin/dra_plugin_manager.go
  example: 'Failed to prepare dynamic resources: DRA driver gpu.nvidia.com is not registered'
  words: [dra]

- id: user-namespaces-unsupported
  stages: [sandbox]
  fault: node
  pattern: 'does not support user namespaces'
  means: >-
    The pod sets hostUsers: false, which needs a recent runtime and kernel, and this node's runtime handler does not
    offer it.
  fix: >-
    Upgrade the node's runtime, or keep the pod to nodes that support it.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/userns/userns_manager.go
  example: 'Failed to create pod sandbox: RuntimeClass handler "" does not support user namespaces'

- id: pod-cgroup-not-created
  stages: [sandbox]
  fault: node
  pattern: 'unable to ensure pod container exists'
  means: >-
    The kubelet could not make the pod's cgroup, so the runtime was never asked. Probably systemd on the node is not
    answering, or the kernel has run out of memory cgroups.
  fix: >-
    Read the rest of the message and the node's journal. Draining and rebooting the node clears both.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/kubelet.go
  example: 'unable to ensure pod container exists: failed to create container for [kubepods burstable pod1f0c] : mkdir /sys/fs/cgroup/memory/kubepods/burstable/pod1f0c: cannot allocate memory'

- id: sysctl-not-in-kernel
  stages: [sandbox, container-start]
  fault: pod
  pattern: 'open sysctl (?P<name>\S+) file'
  means: >-
    The pod sets sysctl {name}, which this node's kernel lacks or does not let the pod's namespace change.
  fix: >-
    Remove it from securityContext.sysctls, or set it on the node.
  source: https://github.com/opencontainers/runc/blob/76d9cf5da568/internal/sys/sysctl_linux.go
  example: 'runc create failed: error during container init: open sysctl net.core.rmem_max file: permission denied'

- id: capability-unknown
  stages: [container-start]
  fault: pod
  pattern: 'unknown capability "(?P<name>[^"]+)" to (?:add|drop)'
  means: >-
    CRI-O refuses {name|the capability}, which containerd would ignore. It is mistyped, or newer than the node's kernel.
  fix: >-
    Correct securityContext.capabilities, writing each name without CAP_.
  source: https://github.com/cri-o/cri-o/blob/f954a17e505f/internal/factory/container/container.go
  example: 'Error: unknown capability "CAP_NET_BIND" to add'

- id: snapshot-parent-lost
  stages: [sandbox, container-start]
  fault: node
  pattern: 'failed to stat parent|snapshot: missing parent'
  means: >-
    containerd's database and its snapshots disagree about a layer, as after a change of snapshotter, or after somebody
    deleted files under its root to free the disk.
  fix: >-
    Drain the node and replace it, or stop containerd and clear its whole root directory.
  source: https://github.com/containerd/containerd/blob/301026e58c61/plugins/snapshots/overlay/overlay.go
  example: 'failed to create containerd container: failed to stat parent: stat /var/lib/containerd/io.containerd.snapshotter.v1.overlayfs/snapshots/1/fs: no such file or directory'

- id: non-root-named-user
  stages: [container-start]
  fault: pod
  pattern: 'image has non-numeric user \((?P<user>[^)]*)\)'
  means: >-
    The image gives its user by name ({user}), and the kubelet can only tell from a number that it is not root.
  fix: >-
    Set runAsUser to that user's numeric UID, or use the number in the image's USER.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/kuberuntime/security_context_others.go
  example: 'Error: container has runAsNonRoot and image has non-numeric user (nonroot), cannot verify user is non-root'
  words: [runasnonroot, createcontainerconfigerror]

- id: non-root-image-is-root
  stages: [container-start]
  fault: pod
  pattern: 'runAsNonRoot and image will run as root|runAsUser breaks non-root policy'
  means: >-
    runAsNonRoot only checks the user and does not change it, and here that is root: the image sets no other, or
    runAsUser is 0.
  fix: >-
    Set a non-zero runAsUser that the image can work with, or use a non-root image. An init container that needs root
    must set runAsNonRoot: false.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/kuberuntime/security_context_others.go
  example: 'Error: container has runAsNonRoot and image will run as root (pod: "web_shop(uid)", container: app)'
  words: [runasnonroot, createcontainerconfigerror]

- id: command-has-arguments
  stages: [container-start]
  fault: pod
  pattern: 'exec: "(?P<command>[^" ]+ [^"]*)": (?:executable file not found|stat )'
  means: >-
    A whole command line was given as the name of the program. No shell splits it.
  fix: >-
    Put the program and each argument in its own item of command, or use sh -c.
  source: https://github.com/containers/podman/blob/c6580b4a5219/docs/source/markdown/podman-run.1.md.in
  link: https://kubernetes.io/docs/tasks/inject-data-application/define-command-argument-container/
  example: 'unable to start container process: exec: "npm start": executable file not found in $PATH: unknown'

- id: command-is-a-flag
  stages: [container-start]
  fault: pod
  pattern: 'exec: "(?P<flag>-[^"]*)": executable file not found'
  means: >-
    The flag {flag} is being run as the program. command replaces the image's entrypoint, and args replaces its CMD,
    which may be where the program was named.
  fix: >-
    Move the flags from command to args, or name the program first.
  source: https://github.com/containers/podman/blob/c6580b4a5219/docs/source/markdown/podman-run.1.md.in
  link: https://kubernetes.io/docs/tasks/inject-data-application/define-command-argument-container/
  example: 'unable to start container process: exec: "--port=80": executable file not found in $PATH: unknown'

- id: runtime-binary-missing
  stages: [sandbox, container-start]
  fault: node
  pattern: 'exec: "(?:runc|crun|nvidia-container-runtime)": executable file not found|fork/exec \S*(?:runc|nvidia-container-runtime): no such file'
  means: >-
    The missing program is the node's own OCI runtime, not anything in the image.
  fix: >-
    Install it on the node, or correct its path in the runtime's configuration.
  link: https://github.com/containerd/containerd/blob/301026e58c61/docs/managed-opt.md
  example: 'failed to create shim task: OCI runtime create failed: exec: "runc": executable file not found in $PATH: unknown'

- id: command-not-found
  stages: [container-start]
  fault: pod
  pattern: 'exec: "(?P<command>[^"]+)": (?:executable file not found|stat [^:]*: no such file)|executable file `[^`]+` not found'
  means: >-
    The program never ran: {command|the command} is not in the image or on its PATH, or a volume is mounted over it.
    Slim images have no bash, and distroless ones no shell.
  fix: >-
    Correct command or the image, and check that no volumeMount covers that directory.
  source: https://github.com/containers/podman/blob/c6580b4a5219/docs/source/markdown/podman-run.1.md.in
  link: https://kubernetes.io/docs/tasks/inject-data-application/define-command-argument-container/
  example: 'failed to create containerd task: OCI runtime create failed: runc create failed: unable to start container process: exec: "/app/server": stat /app/server: no such file or directory: unknown'
  words: [starterror, runcontainererror, 128]

- id: command-not-executable
  stages: [container-start]
  fault: pod
  pattern: 'exec: "(?P<command>[^"]+)": (?:stat [^:]*: )?(?:permission denied|is a directory)'
  means: >-
    The container's user may not execute {command|the command}: it lacks the execute bit or is a directory. Files from a
    ConfigMap are not executable by default.
  fix: >-
    Set the bit in the image, or defaultMode: 0755 on the volume.
  source: https://github.com/opencontainers/runc/blob/76d9cf5da568/libcontainer/container_linux.go
  example: 'unable to start container process: exec: "/entrypoint.sh": permission denied: unknown'
  words: [starterror]

- id: no-command
  stages: [container-start]
  fault: pod
  pattern: 'no command specified'
  means: >-
    Neither the image nor the pod says what to run. An image that went through docker export and import has lost its
    entrypoint.
  fix: >-
    Set command, or rebuild the image with an ENTRYPOINT.
  source: https://github.com/containerd/containerd/blob/301026e58c61/internal/cri/opts/spec_opts.go
  link: https://kubernetes.io/docs/tasks/inject-data-application/define-command-argument-container/
  example: 'Error: failed to generate container "1a2b" spec: failed to generate spec: no command specified'

- id: working-directory-denied
  stages: [container-start]
  fault: pod
  pattern: 'chdir to cwd \("?(?P<directory>[^")]*)"?\)'
  means: >-
    The container's user cannot enter its working directory, {directory|the image's WORKDIR}. The image probably expects
    root, while OpenShift or runAsUser assigns another UID.
  fix: >-
    Set workingDir to a directory that any user can enter, or make the image's accessible to group 0.
  source: https://github.com/opencontainers/runc/blob/76d9cf5da568/libcontainer/init_linux.go
  example: 'container create failed: starting container process caused: chdir to cwd ("/root/") set in config.json failed: permission denied'
  words: [openshift]

- id: user-not-in-image
  stages: [container-start]
  fault: pod
  pattern: 'no users found|no matching entries in passwd file'
  means: >-
    The image's USER is a name that its /etc/passwd lacks, as in a scratch image. If the image works on other nodes,
    this node's copy is damaged.
  fix: >-
    Use a numeric USER or runAsUser. For a damaged copy, remove the image from the node.
  source: https://github.com/containerd/containerd/blob/301026e58c61/pkg/oci/spec_opts.go
  example: 'Error: failed to create containerd container: mount callback failed on /var/lib/containerd/tmpmounts/m: no users found'

- id: mount-file-on-directory
  stages: [container-start]
  fault: pod
  pattern: '(?:error mounting|mounting ").*not a directory|mount a directory onto a file'
  means: >-
    A directory is being mounted on a file, or the reverse. A subPath that matches no key of its ConfigMap or Secret
    becomes an empty directory.
  fix: >-
    To mount one file, make subPath exactly the key, and mountPath the file's full path.
  source: https://github.com/opencontainers/runc/blob/76d9cf5da568/libcontainer/rootfs_linux.go
  example: 'error during container init: error mounting "/var/lib/kubelet/pods/u/volume-subpaths/conf/app/0" to rootfs at "/etc/nginx/nginx.conf": not a directory: unknown'
  words: [subpath]

- id: mount-inside-read-only
  stages: [container-start]
  fault: pod
  pattern: '(?:error mounting|mounting "|make mountpoint).*read-only file system'
  means: >-
    One mount lies inside another that is read-only, so its mount point cannot be made. A Secret at /run/secrets does
    this to the service account's token.
  fix: >-
    Move one of the mounts, or combine them in a projected volume.
  source: https://github.com/opencontainers/runc/blob/76d9cf5da568/libcontainer/rootfs_linux.go
  example: 'error mounting "/var/lib/kubelet/pods/u/volumes/kube-api-access" to rootfs at "/var/run/secrets/kubernetes.io/serviceaccount": mkdir /rootfs/run/secrets/kubernetes.io: read-only file system'

- id: subpath-stale
  stages: [container-start]
  fault: pod
  pattern: 'error mounting "[^"]*volume-subpaths.*no such file or directory|failed to (?:prepare|create) subPath'
  means: >-
    The kubelet could not bind the subPath. Probably its ConfigMap or Secret changed since the pod started, or the
    volume beneath is read-only or disconnected.
  fix: >-
    Recreate the pod. If that fails too, check that the volume is writable and the path exists in it.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/kubelet_pods.go
  example: 'Error: failed to prepare subPath for volumeMount "data" of container "app"'

- id: host-path-read-only
  stages: [container-start]
  fault: pod
  pattern: 'failed to mkdir "(?P<path>[^"]+)".*read-only file system'
  means: >-
    The hostPath {path} does not exist, and cannot be made because the node's system is read-only there, as on
    Container-Optimized OS, Bottlerocket and Talos.
  fix: >-
    Use a path under a writable directory such as /var, or another kind of volume.
  source: https://github.com/containerd/containerd/blob/301026e58c61/internal/cri/opts/spec_linux_opts.go
  example: 'Error: failed to generate container "1a2b" spec: failed to generate spec: failed to mkdir "/data": mkdir /data: read-only file system'
  words: [hostpath, talos, cos]

- id: mount-not-shared
  stages: [container-start]
  fault: node
  pattern: 'is not a shared (?:or slave )?mount'
  means: >-
    The pod asks for mount propagation, and the node's file system is mounted private, as on Alpine, WSL and Docker
    Desktop.
  fix: >-
    Run mount --make-rshared / on the node at boot, or drop mountPropagation.
  source: https://github.com/containerd/containerd/blob/301026e58c61/internal/cri/opts/spec_linux_opts.go
  example: 'failed to generate spec: path "/" is mounted on "/" but it is not a shared or slave mount'

- id: seccomp-jit-limit
  stages: [container-start, sandbox]
  fault: node
  pattern: 'seccomp.*errno 524'
  means: >-
    The kernel has no memory left for compiled BPF programs, which some kernels leak with every container and exec
    probe.
  fix: >-
    Raise net.core.bpf_jit_limit or reboot the node for now, and upgrade its kernel.
  source: https://github.com/concourse/concourse/issues/8739
  example: 'unable to start container process: error loading seccomp filter into kernel: error loading seccomp filter: errno 524: unknown'

- id: seccomp-profile-missing
  stages: [container-start, sandbox]
  fault: node
  pattern: 'cannot load seccomp profile|unable to load local profile'
  means: >-
    The pod names a Localhost seccomp profile, and nothing has put that file on this node.
  fix: >-
    Place it under the kubelet's seccomp directory on every node, or use RuntimeDefault.
  source: https://github.com/containerd/containerd/blob/301026e58c61/contrib/seccomp/seccomp.go
  example: 'failed to create containerd container: cannot load seccomp profile "/var/lib/kubelet/seccomp/app.json": no such file or directory'

- id: apparmor-profile-missing
  stages: [container-start, sandbox]
  fault: node
  pattern: 'apparmor profile not found|apparmor failed to apply profile'
  means: >-
    The AppArmor profile that the pod names is not loaded in this node's kernel. Kubernetes does not distribute
    profiles.
  fix: >-
    Load it on every node with apparmor_parser, or use RuntimeDefault.
  source: https://github.com/containerd/containerd/blob/301026e58c61/internal/cri/sputil/apparmor_linux.go
  example: 'failed to generate apparmor spec opts: apparmor profile not found k8s-deny-write'

- id: selinux-relabel
  stages: [container-start]
  fault: pod
  pattern: 'relabel failed'
  means: >-
    The runtime could not give the volume's files the pod's SELinux label. The file system is probably read-only or has
    no extended attributes.
  fix: >-
    Mount the volume with a context option, or use storage that supports labels.
  source: https://github.com/cri-o/cri-o/blob/f954a17e505f/server/label_linux.go
  example: 'Error: relabel failed /var/lib/kubelet/pods/u/volumes/data: lsetxattr /var/lib/kubelet/pods/u/volumes/data: operation not supported'

- id: cpu-quota-refused
  stages: [container-start, sandbox]
  fault: node
  pattern: 'cpu\.cfs_(?:quota|period)_us.*invalid argument'
  means: >-
    The kernel refused the container's CPU limit. On cgroup v1 it may not exceed the parent's, as it can when the node
    is itself a limited container; old kernels also have a bug here.
  fix: >-
    Lower or remove the CPU limit, or upgrade the node's kernel.
  source: https://github.com/kubernetes/kubernetes/issues/72878
  example: 'failed to write "3200000": write /sys/fs/cgroup/cpu,cpuacct/kubepods/burstable/pod1/app/cpu.cfs_quota_us: invalid argument: unknown'

- id: keyring-quota
  stages: [container-start, sandbox]
  fault: node
  pattern: 'unable to (?:join|create) session key.*quota exceeded'
  means: >-
    No disk is full: each container takes a kernel key, and the node's allowance of keys is used up.
  fix: >-
    Raise kernel.keys.maxkeys and kernel.keys.maxbytes on the node.
  source: https://github.com/opencontainers/runc/blob/76d9cf5da568/libcontainer/setns_init_linux.go
  example: 'unable to start container process: unable to join session keyring: unable to create session key: disk quota exceeded: unknown'

- id: rlimit-refused
  stages: [container-start, sandbox]
  fault: node
  pattern: 'error setting rlimit.*operation not permitted'
  means: >-
    The runtime's default ulimits are above what it is itself allowed, as is common on rootless or nested nodes.
  fix: >-
    Raise the limits of the runtime's service, or lower the defaults in its configuration.
  source: https://github.com/opencontainers/runc/blob/76d9cf5da568/libcontainer/init_linux.go
  example: 'error setting rlimits for ready process: error setting rlimit type 7: operation not permitted: unknown'

- id: env-has-nul
  stages: [container-start]
  fault: pod
  pattern: '(?:environment variable|setenv).*(?:nul byte|null byte|contain null|invalid argument)'
  means: >-
    An env variable holds a NUL byte, nearly always from a Secret with binary data or with a value that was not
    base64-encoded.
  fix: >-
    Correct the Secret's value, or mount it as a file.
  source: https://github.com/opencontainers/runc/blob/76d9cf5da568/libcontainer/env.go
  example: 'unable to start container process: error during container init: invalid environment variable "KEY": contains nul byte (\x00): unknown'

- id: nvidia-driver-mismatch
  stages: [container-start, sandbox]
  fault: node
  pattern: 'driver/library version mismatch'
  means: >-
    The NVIDIA driver's packages were upgraded while the old kernel module stayed loaded.
  fix: >-
    Drain and reboot the node, and hold the driver back from unattended upgrades.
  source: https://github.com/NVIDIA/nvidia-container-toolkit/issues/394
  example: 'nvidia-container-cli: initialization error: nvml error: driver/library version mismatch: unknown'
  words: [gpu, nvml]

- id: nvidia-cuda-too-new
  stages: [container-start]
  fault: pod
  pattern: 'unsatisfied condition: cuda>=(?P<version>[\d.]*\d)'
  means: >-
    The image needs CUDA {version|of a later version}, and the node's driver is too old for it.
  fix: >-
    Use an image built on an older CUDA, or upgrade the driver.
  link: https://github.com/NVIDIA/cloud-native-docs/blob/52dcb7b8d956/container-toolkit/docker-specialized.md
  example: 'nvidia-container-cli: requirement error: unsatisfied condition: cuda>=12.4, please update your driver to a newer version'
  words: [gpu]

- id: nvidia-driver-not-loaded
  stages: [container-start, sandbox]
  fault: node
  pattern: 'nvidia-container-cli: (?:initialization|device|detection) error'
  means: >-
    NVIDIA's hook cannot reach a working driver or GPU on this node. The driver may not be installed yet, or not rebuilt
    for a new kernel.
  fix: >-
    Run nvidia-smi on the node, and read the driver pod's log and dmesg.
  source: https://github.com/NVIDIA/libnvidia-container/issues/103
  example: 'nvidia-container-cli: initialization error: nvml error: driver not loaded: unknown'
  words: [gpu, nvml]

- id: cdi-device-unresolved
  stages: [container-start]
  fault: node
  pattern: 'CDI device injection failed|unresolvable CDI devices'
  means: >-
    The runtime was given a device by its CDI name, and no specification on the node describes it. That is missing or
    older than the driver.
  fix: >-
    Regenerate it, with nvidia-ctk cdi generate for NVIDIA, or restart the plugin that writes it.
  source: https://github.com/containerd/containerd/blob/301026e58c61/pkg/cdi/oci_opt.go
  example: 'CDI device injection failed: unresolvable CDI devices nvidia.com/gpu=GPU-1a2b: unknown'
  words: [gpu]

- id: windows-version-mismatch
  stages: [container-start, sandbox]
  fault: pod
  pattern: 'container operating system does not match the host|operating system of the container does not match'
  means: >-
    A Windows container shares the node's kernel, and this image, or the pause image, is built on another Windows Server
    release.
  fix: >-
    Build on the node's release, or select nodes by node.kubernetes.io/windows-build.
  source: https://github.com/MicrosoftDocs/Virtualization-Documentation/issues/765
  example: 'hcsshim::CreateComputeSystem 1a2b: The container operating system does not match the host operating system.'

- id: post-start-hook
  stages: [container-start]
  fault: pod
  pattern: 'FailedPostStartHook|PostStartHookError|PostStartHook failed'
  means: >-
    The container started, and was killed because its postStart hook failed. The hook runs at the same moment as the
    program, so it may be calling something that is not up yet.
  fix: >-
    Run the hook's command by hand in the image. Make it wait and retry, or move it to an init container.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/kuberuntime/kuberuntime_container.go
  example: 'PostStartHook failed'
  words: [poststart, lifecycle]

- id: mount-names-unknown-volume
  stages: [container-start]
  fault: pod
  pattern: 'cannot find volume "(?P<volume>[^"]+)" to mount into container'
  means: >-
    The kubelet has not set up volume {volume}, which the container mounts. A block volume goes under volumeDevices
    instead.
  fix: >-
    Check the volume's type and volumeMode.
  example: 'Error: cannot find volume "data" to mount into container "app"'

- id: image-lost-on-node
  stages: [container-start, sandbox]
  fault: node
  pattern: 'failed to get image from containerd|error unpacking image|failed to extract layer'
  means: >-
    The runtime's copy of the image is missing or damaged, as after a full disk or a hard stop.
  fix: >-
    Remove the image from the node with crictl rmi, so that it is pulled again.
  example: 'failed to create containerd container: error unpacking image: failed to read expected number of bytes'

- id: sandbox-lost
  stages: [container-start]
  fault: node
  pattern: 'failed to get sandbox container task|sandbox container "[^"]+" is not running|cannot start a stopped process'
  means: >-
    The pod's sandbox ended while the container was being started. A memory limit too small for the runtime, or a
    cgroup driver that differs from the kubelet's, does that.
  fix: >-
    Check the pod's memory limit, and that the runtime and the kubelet use the same cgroup driver.
  example: 'Error: failed to get sandbox container task: no running task found'

- id: node-disk-full
  stages: [container-start, sandbox]
  needsStage: true
  fault: node
  pattern: 'no space left on device'
  means: >-
    The node has run out of something that the runtime needs. Usually that is disk space or inodes; leaked mounts or
    cgroups give the same error.
  fix: >-
    Check df -h and df -i for the runtime's directory and /run. If both have room, drain and reboot the node.
  source: https://github.com/mkerrisk/man-pages/blob/ae6b221882ce/man2/write.2
  example: 'Failed to create pod sandbox: mkdir /var/log/pods/shop_web_uid: no space left on device'

- id: node-out-of-processes
  stages: [container-start, sandbox]
  needsStage: true
  fault: node
  pattern: 'fork/exec \S+ resource temporarily unavailable|pthread_create failed|failed to create new OS thread'
  means: >-
    The node cannot start another process or thread. Some pod is probably leaking them.
  fix: >-
    Find it by thread count on the node, and set podPidsLimit in the kubelet's configuration.
  source: https://github.com/mkerrisk/man-pages/blob/ae6b221882ce/man2/fork.2
  example: 'Failed to create pod sandbox: failed to start shim: fork/exec /usr/bin/containerd-shim-runc-v2: resource temporarily unavailable'

- id: runtime-timeout
  stages: [sandbox, container-start]
  needsStage: true
  fault: node
  pattern: 'context deadline exceeded|DeadlineExceeded'
  means: >-
    The runtime did not finish within the kubelet's time. Probably the node's disk or CPU is saturated, or a network
    plugin hangs.
  fix: >-
    Check the node's load and the runtime's log at that time.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/staging/src/k8s.io/cri-client/pkg/remote_runtime.go
  example: 'Failed to create pod sandbox: rpc error: code = DeadlineExceeded desc = context deadline exceeded'
