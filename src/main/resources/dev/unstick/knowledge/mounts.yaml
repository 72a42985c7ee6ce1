# Why a volume does not mount on the node.

- id: csi-driver-not-registered
  stages: [volume-mount, volume-teardown]
  fault: node
  pattern: 'driver name (?P<driver>\S+) not found in the list of registered CSI drivers'
  means: >-
    The node plugin of {driver|the CSI driver} is not running on this node, or registers in the wrong place, as it does
    where the kubelet's directory is not /var/lib/kubelet. On a new node this passes.
  fix: >-
    Install the driver, or repair its DaemonSet pod on the node: check its tolerations and kubelet directory.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/volume/csi/csi_client.go
  example: 'MountVolume.SetUp failed for volume "secrets" : kubernetes.io/csi: mounter.SetUpAt failed to get CSI client: driver name secrets-store.csi.k8s.io not found in the list of registered CSI drivers'

- id: csi-socket-dead
  stages: [volume-mount, volume-teardown]
  fault: node
  pattern: 'dial unix (?:\S*/plugins/(?P<driver>[\w.-]+)/csi|\S*csi\S*)\.sock: connect: (?:connection refused|no such file)'
  means: >-
    The CSI node plugin registered once but no longer listens. Its pod has probably crashed or been removed.
  fix: >-
    Read the state and log of the driver's pod on this node.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/volume/csi/csi_client.go
  example: 'MountVolume.MountDevice failed for volume "pvc-1" : rpc error: code = Unavailable desc = connection error: desc = "transport: Error while dialing: dial unix /var/lib/kubelet/plugins/ebs.csi.aws.com/csi.sock: connect: connection refused"'

- id: csi-operation-pending
  stages: [volume-mount, volume-attach, volume-teardown]
  fault: cluster
  pattern: 'an operation with the given Volume(?: ID |=)\S+ (?:already exists|is already in progress)'
  means: >-
    An earlier call for this volume still hangs inside the CSI driver, and the retries bounce off it. Usually the driver
    cannot reach the storage system.
  fix: >-
    Find the first error in the driver's log, check the storage system's health and the route to it, then restart the
    driver's pod.
  source: https://github.com/ceph/ceph-csi/blob/52fcb7b00c3d/internal/util/idlocker.go
  example: 'MountVolume.MountDevice failed for volume "pvc-1" : rpc error: code = Aborted desc = an operation with the given Volume ID 0001-0009-rook-ceph-01 already exists'
  words: [ceph]

- id: rbd-still-mapped
  stages: [volume-mount]
  fault: cluster
  pattern: 'rbd image \S+ is still being used'
  means: >-
    Ceph sees another client watching the image, probably the node where the pod last ran, and will not risk two
    writers.
  fix: >-
    Find the watcher with rbd status. Unmap the image there, or fence that node if it is lost.
  source: https://github.com/ceph/ceph-csi/blob/52fcb7b00c3d/internal/rbd/rbd_attach.go
  example: 'MountVolume.MountDevice failed for volume "pvc-1" : rpc error: code = Internal desc = rbd image replicapool/csi-vol-1 is still being used'
  words: [ceph, rook]

- id: volume-plugin-removed
  stages: [volume-mount, provisioning]
  fault: cluster
  pattern: 'no volume plugin matched'
  means: >-
    Nothing in this Kubernetes version serves the volume's type or the class's provisioner. An in-tree plugin such as
    glusterfs, cephfs or rbd may have gone in an upgrade, and kubernetes.io/no-provisioner never provisions.
  fix: >-
    Move the volume to its CSI driver. For a class with no provisioner, create the PersistentVolume yourself.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/volume/plugins.go
  example: 'failed to get Plugin from volumeSpec for volume "data" err=no volume plugin matched'

- id: host-path-wrong
  stages: [volume-mount]
  fault: pod
  pattern: 'hostPath type check failed: (?P<path>\S+) is not a'
  means: >-
    On this node {path|the path} is absent or of another kind than the volume's type demands. A Docker socket, for one,
    does not exist on containerd nodes.
  fix: >-
    Correct the path, keep the pod to nodes that have it, or use DirectoryOrCreate.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/volume/hostpath/host_path.go
  example: 'MountVolume.SetUp failed for volume "sock" : hostPath type check failed: /var/run/docker.sock is not a socket file'
  words: [hostpath]

- id: local-volume-path-missing
  stages: [volume-mount]
  fault: node
  pattern: 'NewMounter initialization failed.* path "(?P<path>[^"]+)" does not exist'
  means: >-
    A local volume's directory is never created for you, and {path|it} is not on this node. The disk may not have been
    mounted after a reboot or a replacement.
  fix: >-
    Mount the disk or create the directory on the node, or correct the volume's path.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/volume/util/hostutil/hostutil.go
  example: 'MountVolume.NewMounter initialization failed for volume "local-1" : path "/mnt/disks/ssd1" does not exist'

- id: mount-helper-missing
  stages: [volume-mount]
  fault: node
  pattern: 'you might need a /sbin/mount\.|-t (?:nfs4?|cifs) .*wrong fs type, bad option'
  means: >-
    The node lacks the client program for this file system. The mount is made by the node, so the image's packages do
    not matter.
  fix: >-
    Install nfs-common or nfs-utils, or cifs-utils for SMB, on every node.
  link: https://github.com/longhorn/website/blob/0f622500d3b8/content/docs/1.11.0/nodes-and-volumes/volumes/rwx-volumes.md
  example: 'mount: /var/lib/kubelet/pods/u/volumes/kubernetes.io~nfs/data: bad option; for several filesystems (e.g. nfs, cifs) you might need a /sbin/mount.<type> helper program.'
  words: [nfs, cifs]

- id: nfs-access-denied
  stages: [volume-mount]
  fault: cluster
  pattern: 'access denied by server while mounting'
  means: >-
    The NFS server does not export that path to the node's address, or not with this NFS version. On EFS, the file
    system policy or the access point refuses it.
  fix: >-
    Allow the nodes' addresses, not the pods', in the export, and check the path and nfsvers.
  source: https://github.com/kubernetes-sigs/nfs-subdir-external-provisioner/issues/188
  example: 'Output: mount.nfs: access denied by server while mounting 10.0.0.5:/exports/data'
  words: [efs]

- id: nfs-path-missing
  stages: [volume-mount]
  fault: cluster
  pattern: 'mount\.nfs4?: mounting \S+ failed, reason given by server: No such file'
  means: >-
    The server has no such directory. Under NFSv4 a path is counted from the export's root, so it can differ from the
    path on the server's disk.
  fix: >-
    Create the directory, or correct the volume's path.
  source: https://github.com/kubernetes-retired/external-storage/issues/492
  example: 'Output: mount.nfs: mounting 10.0.0.5:/exports/data failed, reason given by server: No such file or directory'

- id: nfs-name-unresolved
  stages: [volume-mount]
  fault: node
  pattern: 'mount\.nfs4?: Failed to resolve server|Failed to resolve "fs-'
  means: >-
    The node's own resolver, which knows no Service names, cannot find the server. An EFS name resolves only where the
    node's zone has a mount target and the VPC has DNS on.
  fix: >-
    Use an address or a name that the node can resolve. For EFS, add a mount target in that zone.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/volume/nfs/nfs.go
  example: 'Output: mount.nfs: Failed to resolve server nfs.storage.svc.cluster.local: Name or service not known'
  words: [efs]

- id: nfs-unreachable
  stages: [volume-mount]
  fault: cluster
  pattern: 'mount\.nfs4?: (?:Connection (?:timed out|refused|reset)|No route to host|Network is unreachable)'
  means: >-
    The node cannot reach the NFS server: it is down, or a firewall, security group or NetworkPolicy drops the traffic.
  fix: >-
    Check the server, and allow TCP 2049 from the nodes.
  link: https://github.com/longhorn/website/blob/0f622500d3b8/content/kb/troubleshooting-failed-rwx-mount-due-to-connection-timeout.md
  example: 'Output: mount.nfs: Connection timed out'
  words: [efs]

- id: nfs-version
  stages: [volume-mount]
  fault: node
  pattern: 'mount\.nfs4?: (?:Protocol not supported|requested NFS version or transport protocol is not supported)'
  means: >-
    The node's kernel and the server have no NFS version in common among those that the mount options allow.
  fix: >-
    Set nfsvers in mountOptions to one that both support, or change the node's kernel.
  link: https://github.com/longhorn/website/blob/0f622500d3b8/content/kb/troubleshooting-rwx-volume-fails-to-attached-caused-by-protocol-not-supported.md
  example: 'Output: mount.nfs: Protocol not supported'

- id: smb-denied
  stages: [volume-mount]
  fault: cluster
  pattern: 'mount error\(13\)'
  means: >-
    The SMB server refused the login. Probably the key in the Secret is wrong or was rotated; a storage account's
    firewall gives the same answer.
  fix: >-
    Put the current account name and key in the Secret, and allow the nodes' subnet on the account.
  link: https://github.com/MicrosoftDocs/SupportArticles-docs/blob/002ffe79a790/support/azure/azure-kubernetes/storage/fail-to-mount-azure-file-share.md
  example: 'Output: mount error(13): Permission denied'
  words: [azure, files, cifs, aks]

- id: smb-share-missing
  stages: [volume-mount]
  fault: cluster
  pattern: 'mount error\((?:2|112|113|115)\)'
  means: >-
    The node did not get to the SMB share. It does not exist or port 445 is blocked; on AKS, a FIPS node pool also fails
    this way.
  fix: >-
    Check the share's name, and test port 445 from the node.
  link: https://github.com/MicrosoftDocs/SupportArticles-docs/blob/002ffe79a790/support/azure/azure-kubernetes/storage/fail-to-mount-azure-file-share.md
  example: 'Output: mount error(2): No such file or directory'
  words: [azure, files, cifs, aks]

- id: filesystem-corrupt
  stages: [volume-mount]
  fault: cluster
  pattern: '''fsck'' found errors on device|UNEXPECTED INCONSISTENCY|Structure needs cleaning'
  means: >-
    The volume's file system is damaged beyond automatic repair, typically after it was cut off in the middle of
    writing.
  fix: >-
    Snapshot the volume, then run fsck or xfs_repair on it while nothing mounts it, or restore a backup.
  link: https://github.com/longhorn/website/blob/0f622500d3b8/content/kb/troubleshooting-volume-filesystem-corruption.md
  example: 'MountVolume.MountDevice failed for volume "pvc-1" : ''fsck'' found errors on device /dev/sdb but could not correct them'
  words: [fsck]

- id: device-held-by-multipath
  stages: [volume-mount]
  fault: node
  pattern: 'already mounted or mount point busy|is apparently in use by the system'
  means: >-
    Something on the node has the block device open. With Longhorn or iSCSI that is most likely multipathd.
  fix: >-
    Check with multipath -ll on the node, and exclude these devices in multipath.conf.
  link: https://github.com/longhorn/website/blob/0f622500d3b8/content/kb/troubleshooting-volume-with-multipath.md
  example: 'mount: /var/lib/kubelet/plugins/globalmount: /dev/longhorn/pvc-1 already mounted or mount point busy.'
  words: [longhorn, iscsi]

- id: filesystem-unreadable
  stages: [volume-mount]
  fault: node
  pattern: 'wrong fs type, bad option, bad superblock'
  means: >-
    The node's kernel refused the file system. It may be of another type than fsType, an XFS with features too new for
    this kernel, or a clone with the UUID of one already mounted.
  fix: >-
    Read dmesg on the node for which it is. Do not reformat a volume that holds data.
  link: https://github.com/kubernetes-sigs/aws-ebs-csi-driver/blob/429e202e5897/docs/faq.md
  example: 'mount: /var/lib/kubelet/plugins/globalmount: wrong fs type, bad option, bad superblock on /dev/nvme2n1, missing codepage or helper program, or other error.'

- id: fuse-mount-dead
  stages: [volume-mount, volume-teardown]
  needsStage: true
  fault: node
  pattern: 'transport endpoint is not connected|stale (?:NFS )?file handle'
  means: >-
    A mount has outlived what served it: the FUSE process died, often with a restart of the CSI plugin, or the NFS
    export was recreated.
  fix: >-
    Recreate the pods that use the volume on this node. If the mount stays, unmount it there with umount -l.
  link: https://github.com/ceph/ceph-csi/blob/52fcb7b00c3d/docs/ceph-mount-corruption.md
  example: 'MountVolume.SetUp failed for volume "pvc-1" : stat /var/lib/kubelet/pods/u/volumes/kubernetes.io~csi/pvc-1/mount: transport endpoint is not connected'

- id: fsgroup-slow
  stages: [volume-mount]
  fault: pod
  pattern: 'Setting volume ownership for \S+ (?:is taking longer|and fsGroup set)|applyFSGroup failed'
  means: >-
    Because the pod sets fsGroup, the kubelet changes the owner of every file before each start. On a large volume that
    takes very long, and some storage refuses it.
  fix: >-
    Set securityContext.fsGroupChangePolicy to OnRootMismatch.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/volume/volume_linux.go
  example: 'Setting volume ownership for /var/lib/kubelet/pods/u/volumes/pvc-1/mount is taking longer than expected, consider using OnRootMismatch'
  words: [chown]

- id: selinux-label-conflict
  stages: [volume-mount]
  fault: pod
  pattern: 'conflicting SELinux labels of volume'
  means: >-
    A volume is mounted with one SELinux label for the whole node, and two pods there want different ones.
  fix: >-
    Give both pods the same seLinuxOptions, or set seLinuxChangePolicy to Recursive on both.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/volumemanager/cache/desired_state_of_world.go
  example: 'conflicting SELinux labels of volume pvc-1: "system_u:object_r:container_file_t:s0:c1,c2" and "system_u:object_r:container_file_t:s0:c8,c9"'

- id: secret-provider-class-missing
  stages: [volume-mount]
  fault: pod
  pattern: 'failed to get secretproviderclass (?P<class>[\w./-]+)'
  means: >-
    The volume names SecretProviderClass {class}, which has to be in the pod's own namespace and is not.
  fix: >-
    Create it there, or correct the volume's secretProviderClass attribute.
  link: https://github.com/kubernetes-sigs/secrets-store-csi-driver/blob/0aad886f70e9/docs/book/src/troubleshooting.md
  example: 'MountVolume.SetUp failed for volume "secrets" : rpc error: code = Unknown desc = failed to get secretproviderclass shop/vault, error: SecretProviderClass.secrets-store.csi.x-k8s.io "vault" not found'

- id: secret-provider-missing
  stages: [volume-mount]
  fault: node
  pattern: 'error connecting to provider "(?P<provider>[^"]+)"'
  means: >-
    The Secrets Store driver runs, but the provider for {provider|this vault}, which is installed separately, does not
    run on this node.
  fix: >-
    Install the provider's DaemonSet, or repair its pod there.
  source: https://github.com/kubernetes-sigs/secrets-store-csi-driver/blob/0aad886f70e9/pkg/secrets-store/nodeserver.go
  example: 'failed to mount secrets store objects for pod shop/web, err: error connecting to provider "aws": provider not found: provider "aws"'

- id: secret-store-refused
  stages: [volume-mount]
  general: true
  fault: pod
  pattern: 'failed to mount secrets store objects'
  means: >-
    The provider could not fetch a secret from the external vault. Usually the pod's identity is not bound or may not
    read it, or the object's name is wrong.
  fix: >-
    Check the service account's cloud identity and its rights, and the names in the SecretProviderClass.
  source: https://github.com/kubernetes-sigs/secrets-store-csi-driver/blob/0aad886f70e9/pkg/secrets-store/nodeserver.go
  example: 'MountVolume.SetUp failed for volume "secrets" : rpc error: code = Unknown desc = failed to mount secrets store objects for pod shop/web, err: rpc error: code = Unknown desc = us-east-1: An IAM role must be associated with service account web'
  words: [keyvault, secretsmanager]

- id: gcsfuse-no-sidecar
  stages: [volume-mount]
  fault: pod
  pattern: 'failed to find the sidecar container in Pod spec'
  means: >-
    Cloud Storage FUSE needs a sidecar, which is injected only into a pod that asks for it.
  fix: >-
    Add the annotation gke-gcsfuse/volumes: "true" to the pod template, not to the workload itself.
  link: https://github.com/GoogleCloudPlatform/gcs-fuse-csi-driver/blob/5fcdc04a02d2/docs/troubleshooting.md
  example: 'MountVolume.SetUp failed for volume "bucket" : rpc error: code = FailedPrecondition desc = failed to find the sidecar container in Pod spec'
  words: [gke]

- id: gcsfuse-denied
  stages: [volume-mount]
  fault: pod
  pattern: '(?:PermissionDenied|Unauthenticated) desc = failed to (?:get GCS bucket|prepare storage service)'
  means: >-
    The pod's service account maps to no Google identity that may use the bucket.
  fix: >-
    Check Workload Identity Federation on the node pool, and grant the identity a storage role on the bucket.
  link: https://github.com/GoogleCloudPlatform/gcs-fuse-csi-driver/blob/5fcdc04a02d2/docs/troubleshooting.md
  example: 'MountVolume.SetUp failed for volume "bucket" : rpc error: code = PermissionDenied desc = failed to get GCS bucket "models": googleapi: Error 403'
  words: [gke]

- id: volume-held-by-old-node
  stages: [volume-mount]
  fault: cluster
  pattern: 'still mounted on node:? (?P<node>[\w.-]*\w)'
  means: >-
    The driver still has the volume on record for node {node}, probably because the pod was moved by force while that
    node was down.
  fix: >-
    Make sure that nothing on {node} uses the volume, then remove the driver's record of it: with OpenEBS cStor, its
    CStorVolumeAttachment.
  source: https://github.com/openebs-archive/cstor-operators/issues/467
  example: 'MountVolume.MountDevice failed for volume "pvc-1" : rpc error: code = Internal desc = Volume pvc-1 still mounted on node n2'

- id: volume-not-attached-yet
  stages: [volume-mount]
  fault: cluster
  pattern: 'Volume not attached according to node status|has not been added to the list of VolumesInUse'
  means: >-
    The kubelet waits for the volume to be attached to its node.
  fix: >-
    Read the VolumeAttachment's status, and the log of the driver's controller.
  example: 'Volume not attached according to node status for volume "pvc-1"'

- id: claim-unusable-at-mount
  stages: [volume-mount]
  fault: pod
  pattern: 'error processing PVC'
  means: >-
    The kubelet cannot use one of the pod's claims: it is not bound, is being deleted, or may not be read.
  fix: >-
    Look at that claim. A pod with nodeName set goes around the scheduler, so a claim that waits for its first
    consumer never binds.
  example: 'Unable to attach or mount volumes: error processing PVC shop/data: PVC is not bound'

- id: mount-program-missing
  stages: [volume-mount]
  needsStage: true
  fault: node
  pattern: 'executable file not found in \$PATH'
  means: >-
    A program that prepares the volume, such as mkfs, fsck, blkid or iscsiadm, is missing where the kubelet or the
    driver runs.
  fix: >-
    The kubelet's or the driver's log names the program. Install it on the node, or use a file system that the driver's
    image has tools for.
  source: https://github.com/vmware-archive/kubernetes-archived/issues/231
  example: 'MountVolume.MountDevice failed for volume "pvc-1" : executable file not found in $PATH'

- id: flexvolume-output
  stages: [volume-mount]
  needsStage: true
  fault: node
  pattern: 'for volume "[^"]*" : (?:invalid character ''.'' looking for beginning of value|unexpected end of JSON input)'
  means: >-
    The kubelet could not read a reply as JSON. Probably a FlexVolume driver printed something else with it, such as a
    shell's error.
  fix: >-
    Run the driver's script by hand on the node, and mend whatever makes it print more than its JSON.
  source: https://github.com/dims/docker-flexvol/issues/6
  example: 'MountVolume.SetUp failed for volume "data" : invalid character ''/'' looking for beginning of value'

- id: csi-no-capacity
  stages: [provisioning]
  needsStage: true
  fault: cluster
  pattern: 'code = ResourceExhausted'
  means: >-
    The storage system has no room for this volume where the pod needs it: its pool is full, or the account has reached
    a limit on volumes.
  fix: >-
    Free or add capacity, or have the limit raised; released volumes that were kept count too. The provisioner tries
    again by itself.
  source: https://github.com/container-storage-interface/spec/blob/e981e2a057ca/spec.md
  example: 'failed to provision volume with StorageClass "block": rpc error: code = ResourceExhausted desc = volume limit (10) has been reached'

- id: csi-node-full
  stages: [volume-attach]
  needsStage: true
  fault: node
  pattern: 'code = ResourceExhausted'
  means: >-
    The node has as many volumes attached as it can take, which is fewer than its driver told the scheduler.
  fix: >-
    Move the pod or another volume off the node, and lower the driver's limit of volumes for each node.
  source: https://github.com/container-storage-interface/spec/blob/e981e2a057ca/spec.md
  example: 'AttachVolume.Attach failed for volume "pvc-1" : rpc error: code = ResourceExhausted desc = too many disks'

- id: csi-size-refused
  stages: [provisioning]
  needsStage: true
  fault: pod
  pattern: 'code = OutOfRange'
  means: >-
    The driver makes no volume of this size. It has a least and a greatest, and a copy cannot be smaller than its
    source.
  fix: >-
    Create the claim again with a size that the driver takes.
  source: https://github.com/container-storage-interface/spec/blob/e981e2a057ca/spec.md
  example: 'failed to provision volume with StorageClass "block": rpc error: code = OutOfRange desc = invalid capacity range'

- id: csi-credentials
  stages: [provisioning, volume-attach, volume-mount]
  needsStage: true
  general: true
  fault: cluster
  pattern: 'code = (?:PermissionDenied|Unauthenticated)'
  means: >-
    The storage system does not accept the driver's credentials, or they lack the right to do this.
  fix: >-
    Renew the Secret that the StorageClass or the driver names, or grant its identity the right.
  source: https://github.com/container-storage-interface/spec/blob/e981e2a057ca/spec.md
  example: 'failed to provision volume with StorageClass "block": rpc error: code = Unauthenticated desc = token expired'

- id: csi-bad-request
  stages: [provisioning]
  needsStage: true
  general: true
  fault: cluster
  pattern: 'code = InvalidArgument'
  means: >-
    The driver refuses the request itself, so no retry will help. Probably one of the class's parameters is wrong, or
    the claim asks for a mode or a source that the driver lacks.
  fix: >-
    Correct what the message names. A class's parameters cannot be edited, so create it again.
  source: https://github.com/container-storage-interface/spec/blob/e981e2a057ca/spec.md
  example: 'failed to provision volume with StorageClass "block": rpc error: code = InvalidArgument desc = unknown parameter iops'

- id: csi-volume-or-node-unknown
  stages: [volume-attach]
  needsStage: true
  fault: cluster
  pattern: 'code = NotFound'
  means: >-
    The storage system does not know the volume or the node. One of them was probably deleted outside Kubernetes, or is
    in another account or region.
  fix: >-
    Look up the PersistentVolume's volumeHandle and the CSINode's nodeID in the storage system.
  source: https://github.com/container-storage-interface/spec/blob/e981e2a057ca/spec.md
  example: 'AttachVolume.Attach failed for volume "pvc-1" : rpc error: code = NotFound desc = no such disk'

- id: csi-published-elsewhere
  stages: [volume-attach]
  needsStage: true
  fault: cluster
  pattern: 'code = FailedPrecondition'
  means: >-
    The storage system probably has the volume attached to another node, which Kubernetes may no longer know of.
  fix: >-
    Find that node in the storage system, make sure that nothing there writes to the volume, and detach it.
  source: https://github.com/container-storage-interface/spec/blob/e981e2a057ca/spec.md
  example: 'AttachVolume.Attach failed for volume "pvc-1" : rpc error: code = FailedPrecondition desc = attached to droplet 7'

- id: nfs-mount-failed
  stages: [volume-mount]
  general: true
  fault: node
  pattern: 'exit status 32 .*Mounting arguments: .*-t nfs'
  means: The node cannot mount the NFS export. It is the node that mounts it, and not the pod.
  fix: >-
    Run the same mount on the node. It needs the NFS client (nfs-common or nfs-utils), a way to the server, and an
    export that admits the node's address.
  example: 'mount failed: exit status 32 Mounting command: mount Mounting arguments: -t nfs 192.0.2.10:/data /var/lib/kubelet/pods/x'

- id: mount-argument-refused
  stages: [volume-mount]
  fault: cluster
  pattern: 'mount error ?\(?22\b|incorrect mount option'
  means: >-
    The node's kernel refuses an argument of the mount, probably one of the mount options.
  fix: >-
    Read the node's kernel log for the option, and take it out of the mountOptions of the volume and of its class.
  source: https://github.com/ceph/ceph-csi/issues/4213
  example: 'MountVolume.MountDevice failed for volume "pv1" : mount error 22 = Invalid argument'

- id: volume-mode-differs
  stages: [volume-mount]
  fault: pod
  pattern: 'has volumeMode (?P<mode>\w+), but is specified in (?P<list>volume\w+)'
  means: >-
    The claim has volumeMode {mode|of one sort}, and the container lists it under {list|the other}.
  fix: >-
    List a Filesystem volume under volumeMounts, and a Block one under volumeDevices.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/volumemanager/populator/desired_state_of_world_populator.go
  example: 'Unable to attach or mount volumes: unmounted volumes=[d], unattached volumes=[], failed to process volumes=[d]: volume d has volumeMode Filesystem, but is specified in volumeDevices'
