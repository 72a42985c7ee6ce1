# Secrets, ConfigMaps and tokens that the kubelet needs for a pod.

- id: key-missing
  stages: [config, container-start]
  fault: pod
  pattern: 'couldn''t find key (?P<key>\S+) in (?P<object>Secret [\w.-]+/(?P<secret>[\w.-]+)|ConfigMap [\w.-]+/(?P<configmap>[\w.-]+))'
  means: >-
    {object|The Secret or ConfigMap} exists, but has no key {key|of that name} for an env variable. Keys are
    case-sensitive, and charts rename them between versions.
  fix: >-
    Add the key, correct the reference, or mark it optional. The kubelet retries by itself.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/kubelet_pods.go
  example: 'Error: couldn''t find key password in Secret shop/db'
  words: [createcontainerconfigerror]

- id: volume-key-missing
  stages: [volume-mount]
  fault: pod
  pattern: 'references non-existent (?:config|secret) key: (?P<key>[\w.-]+)'
  means: >-
    The volume's items list picks key {key}, which its Secret or ConfigMap does not hold.
  fix: >-
    Add the key, or take it out of items.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/volume/configmap/configmap.go
  example: 'MountVolume.SetUp failed for volume "conf" : configmap references non-existent config key: app.yaml'

- id: root-ca-missing
  stages: [volume-mount]
  fault: cluster
  pattern: 'configmap "(?P<configmap>(?:kube-root-ca|openshift-service-ca)\.crt)" not found'
  means: >-
    A controller publishes this ConfigMap in every namespace, and has not. It is probably down, or a webhook or quota
    refuses it.
  fix: >-
    Check kube-controller-manager and its log. Do not create the ConfigMap by hand.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/controller/certificates/rootcacertpublisher/publisher.go
  example: 'MountVolume.SetUp failed for volume "kube-api-access-x2k4q" : configmap "kube-root-ca.crt" not found'

- id: tls-secret-missing
  stages: [config, volume-mount, container-start]
  fault: pod
  pattern: 'secrets? "(?P<secret>[^"]*[-.](?:tls|certs?|admission))" not found'
  means: >-
    Secret {secret} does not exist in the pod's namespace. By its name it is a certificate, so cert-manager or an install
    Job was probably meant to make it and has not.
  fix: >-
    Look for a Certificate that is not Ready or a hook Job that failed, or create the Secret yourself.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/volume/secret/secret.go
  example: 'MountVolume.SetUp failed for volume "cert" : secret "webhook-server-cert" not found'
  words: [cert-manager]

- id: secret-missing
  stages: [config, volume-mount, container-start]
  fault: pod
  pattern: '\bsecrets? "(?P<secret>[^"]+)" not found'
  means: >-
    The pod needs Secret {secret}, which does not exist in its own namespace. If an operator should sync it, that has
    probably failed.
  fix: >-
    Create the Secret there or correct the name. The kubelet retries by itself.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/volume/secret/secret.go
  example: 'Error: secret "db" not found'
  words: [createcontainerconfigerror]

- id: configmap-missing
  stages: [config, volume-mount, container-start]
  fault: pod
  pattern: '\bconfigmaps? "(?P<configmap>[^"]+)" not found'
  means: >-
    The pod needs ConfigMap {configmap}, which does not exist in its own namespace. A generated name may have changed its
    hash suffix.
  fix: >-
    Create the ConfigMap there or correct the name. The kubelet retries by itself.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/kubelet_pods.go
  example: 'MountVolume.SetUp failed for volume "conf" : configmap "web-conf" not found'
  words: [createcontainerconfigerror]

- id: kubelet-cache-timeout
  stages: [volume-mount, config, container-start]
  fault: node
  pattern: 'failed to sync (?:secret|configmap) cache'
  means: >-
    The object may well exist: the kubelet's watch on it did not start in time. Once is harmless; repeats point to a
    slow API server or a poor link to it.
  fix: >-
    If it repeats, check the API server's load and the node's connection to it.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/util/manager/watch_based_manager.go
  example: 'MountVolume.SetUp failed for volume "conf" : failed to sync configmap cache: timed out waiting for the condition'

- id: object-not-registered
  stages: [volume-mount, config]
  fault: node
  pattern: 'object "[^"]+"/"[^"]+" not registered'
  means: >-
    The kubelet asked for an object on behalf of a pod that it is not tracking, because the pod has just ended or the
    node is not ready yet. The object is probably not missing.
  fix: >-
    Ignore it for a finished pod. Otherwise read the node's Ready condition.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/util/manager/cache_based_manager.go
  example: 'MountVolume.SetUp failed for volume "kube-api-access-x2k4q" : object "shop"/"kube-root-ca.crt" not registered'

- id: token-account-gone
  stages: [volume-mount]
  fault: pod
  pattern: 'failed to fetch token: serviceaccounts? "(?P<account>[^"]+)" not found'
  means: >-
    Service account {account} was deleted after the pod was admitted, so no token can be issued for it.
  fix: >-
    Create the service account again.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/token/token_manager.go
  example: 'MountVolume.SetUp failed for volume "kube-api-access-x2k4q" : failed to fetch token: serviceaccounts "web" not found'

- id: node-not-authorized
  stages: [volume-mount, config]
  fault: node
  pattern: 'no relationship found between node ''?\S+ and this object'
  means: >-
    A kubelet may read only what the pods bound to it use, and the API server does not count this pod among them. That
    passes in seconds for a new pod; a static pod can never use such objects.
  fix: >-
    If it lasts, check that the kubelet's certificate names this node, and that the pod still exists in the API.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/plugin/pkg/auth/authorizer/node/node_authorizer.go
  example: 'secrets "db" is forbidden: User "system:node:worker-1" cannot get resource "secrets" in API group "" in the namespace "shop": no relationship found between node ''worker-1'' and this object'

- id: services-not-read
  stages: [container-start, config]
  fault: node
  pattern: 'services have not yet been read at least once'
  means: >-
    The kubelet has just started and has not yet listed Services from the API server. If this lasts, it cannot reach the
    API server.
  fix: >-
    Wait a minute, then check the node's connection to the API server.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/kubelet_pods.go
  example: 'Error: services have not yet been read at least once, cannot construct envvars'

- id: downward-api-container-unknown
  stages: [volume-mount, config]
  fault: pod
  pattern: 'for volume \S+ ?: container (?:\S+ )?not found'
  means: A resourceFieldRef in a downwardAPI volume has a containerName that is none of the pod's containers.
  fix: Correct containerName in that volume.
  link: https://kubernetes.io/docs/concepts/workloads/pods/downward-api/
  example: 'MountVolume.SetUp failed for volume "podinfo" : container not found'

- id: subpath-variable-missing
  stages: [config, container-start]
  fault: pod
  pattern: '^(?:Error: )?missing value for (?P<variable>[\w.-]+(?:, [\w.-]+)*)$'
  means: >-
    A mount's subPathExpr uses {variable|a variable}, which the container's env lacks or leaves empty.
  fix: >-
    Give the container that variable, or correct the expression.
  source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/container/helpers.go
  example: 'Error: missing value for POD_NAME'
