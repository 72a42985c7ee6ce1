# How operators say that a resource has failed. Each pattern is looked for in a name or a value that has been split into
# lower-case words, so that ReconcileError and RECONCILE_ERROR both read "reconcile error".

# A reason, a phase or a state that tells of a failure. In a condition's type, it makes True the bad status.
failing: >-
  \b(?:fail(?:ed|ure|ures|ing|s)?|err(?:or|ors|ored)?|exception|fatal|degraded|stalled|stuck|invalid|unhealthy|unavailable
  |unreachable|unrecoverable|unschedulable|unresolved|unauthorized|forbidden|denied|rejected|refused|aborted|broken|blocked
  |crash\w*|conflict(?:ed)?|misconfigured|terminal|timeout|timed out|exceeded|back ?off|insufficient|red
  |fallback|non ?compliant|not (?:ready|healthy|available|found|enough|accepted|reconciled))\b
# What takes the sting out of those words.
harmless: ^no\b|\b(?:no|without) (?:err|fail|conflict)|\bfail(?:ed|ing)? over\b|\bas expected\b|\bwarning\b
# The conditions that speak for the whole resource, so that False is a failure whatever its reason.
overall: ^(?:ready|available|healthy|succeeded|synced|reconciled|accepted|admitted|programmed|resolved refs|valid|established)$
# Those that speak for a part. They count unless an overall one is True.
partial: >-
  \b(?:ready|available|healthy|synced|synchronized|reconciled|success(?:ful)?|succeeded|installed|valid|compliant|applied
  |deployed|provisioned|configured|connected|scheduled|adopted|bound)$
# A reason or a phase of something that rests on purpose.
resting: \b(?:paused?|suspend(?:ed)?|stopped|halted|hibernat\w+|disabled|no traffic|scaled to zero|not required)\b
# One of something that has done its work.
finished: ^(?:completed?|succeeded)$
# A phase of something that is up, or has done its work. It is what `wait` waits for.
well: >-
  ^(?!.*\b(?:not|no|waiting|awaiting|pending|until|partially|in progress)\b).*\b(?:ready|running|healthy|available|active|ok|green|online|bound
  |complete(?:d)?|succeeded|success(?:ful(?:ly)?)?|deployed|installed|provisioned|synced|reconciled|established|valid|compliant)\b
# The fields of a status that hold a phase, and those that hold nothing but an error.
phases: ^(?!last (?!operation)|previous |desired |target )(?:.* )?(?:phase|state|status|health|result|compliant)$
errors: ^(?:errors?|err(?:or)? (?:msg|message)|failure (?:message|reason))$
# Those that say that nothing is ready, when they are false or count none, as in 0/3.
readiness: ^(?:ready|ready to use|healthy|(?:number|pods|nodes|tasks) ready|(?:ready|status) replicas)$
# Those that say how many should be. A plain count of none is a failure only beside one of these.
wanted: ^(?:replicas|desired .*)$
# A field of a spec that names a Secret or a ConfigMap which the resource writes.
writes: \b(?:write|target|destination|output|generated)\b

# Groups and kinds that no sweep lists: they hold credentials or reports, or there is one for each pod.
unswept:
  - oauth.openshift.io
  - user.openshift.io
  - image.openshift.io
  - authorization.openshift.io
  - project.openshift.io
  - template.openshift.io
  - aquasecurity.github.io
  - wgpolicyk8s.io
  - openreports.io
  - reports.kyverno.io
  - spdx.softwarecomposition.kubescape.io
  - APIRequestCount.apiserver.openshift.io
  - CiliumEndpoint.cilium.io
  - CiliumIdentity.cilium.io

# What a kind does differently.
#   needs:   conditions that must be True, beside the usual ones
#   ignores: conditions that tell of no failure
#   writes:  where it names a Secret that it makes; the first of these that is set counts
#   waitsOn: the APIService that it needs when its message has these words
kinds:
  HorizontalPodAutoscaler:
    needs: [AbleToScale, ScalingActive]
    waitsOn:
      pods.metrics.k8s.io: v1beta1.metrics.k8s.io
      external.metrics.k8s.io: v1beta1.external.metrics.k8s.io
  Certificate.cert-manager.io:
    writes: [/spec/secretName]
  ExternalSecret.external-secrets.io:
    writes: [/spec/target/name, /metadata/name]
  SealedSecret.bitnami.com:
    writes: [/spec/template/metadata/name, /metadata/name]
  KafkaUser.kafka.strimzi.io:
    writes: [/metadata/name]
  Function.openfaas.com:
    ignores: [Healthy]
  VirtualMachineInstance.kubevirt.io:
    ignores: [LiveMigratable, StorageLiveMigratable]
  VirtualMachine.kubevirt.io:
    ignores: [LiveMigratable, StorageLiveMigratable]
