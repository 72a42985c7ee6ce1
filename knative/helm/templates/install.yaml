{{- if ne (toString .Values.enabled) "false" -}}
{{- if and .Chart.IsRoot (ne .Release.Namespace "unstick") -}}
  {{- fail "Unstick keeps its state in the namespace unstick: pass --namespace unstick --create-namespace" -}}
{{- end -}}

{{- $components := list -}}
{{- if eq .Values.mode "standalone" }}{{ $components = append $components "standalone" }}{{ end -}}
{{- if .Values.enforce }}{{ $components = append $components "enforce" }}{{ end -}}
{{- $offered := list -}}
{{- range $path, $_ := .Files.Glob "manifests/knative/components/*/kustomization.yaml" -}}
  {{- $offered = without (append $offered (base (dir $path))) "standalone" "enforce" -}}
{{- end -}}
{{- range .Values.components -}}
  {{- if not (has . $offered) }}{{ fail (printf "components: %s is not one of %s" . (join ", " $offered)) }}{{ end -}}
  {{- $components = append $components . -}}
{{- end -}}
{{- if and (semverCompare "<1.30-0" .Capabilities.KubeVersion.Version) (not (has "before-1.30" $components)) -}}
  {{- fail "Before Kubernetes 1.30, add before-1.30 to components. docs/deploy.md says what that gives up." -}}
{{- end -}}

{{- $install := dict "objects" list -}}
{{- include "unstick.kustomize" (dict "files" .Files "install" $install "folder" "manifests/knative/base") -}}
{{- range $components -}}
  {{- include "unstick.kustomize" (dict "files" $.Files "install" $install "folder" (print "manifests/knative/components/" .)) -}}
{{- end -}}

{{- /* The policy names the groups that the role grants, unless it has a list of its own. */ -}}
{{- $groups := list -}}
{{- range $install.objects -}}
  {{- if and (eq .kind "ClusterRole") (eq .metadata.name "unstick-resources") -}}
    {{- $groups = concat (first .rules).apiGroups ($.Values.resourceGroups | default list) | uniq -}}
    {{- $_ := set (first .rules) "apiGroups" $groups -}}
  {{- end -}}
{{- end -}}
{{- $policy := .Files.Get "manifests/knative/base/policy.yaml" -}}
{{- if or .Values.policy .Values.resourceGroups -}}
  {{- $given := deepCopy (.Values.policy | default (omit (fromYaml $policy) "resource-groups")) -}}
  {{- if not (or (hasKey $given "resource-groups") (hasKey $given "resourceGroups")) }}{{ $_ := set $given "resource-groups" $groups }}{{ end -}}
  {{- $policy = print (toYaml $given) "\n" -}}
{{- end -}}
{{- $settings := dict "apiVersion" "v1" "kind" "ConfigMap" "metadata" (dict "name" "unstick-policy" "namespace" "unstick") "data" (dict "policy.yaml" $policy) -}}

{{- $remade := dict -}}
{{- if and .Release.IsUpgrade (semverCompare ">=4.0-0" .Capabilities.HelmVersion.Version) -}}
  {{- range $install.objects -}}
    {{- if hasPrefix "serving.knative.dev/" .apiVersion }}{{ include "unstick.findTaken" (dict "object" . "remade" $remade) }}{{ end -}}
  {{- end -}}
{{- end -}}

{{- range $object := prepend $install.objects $settings -}}
  {{- if eq $object.kind "Trigger" }}{{ include "unstick.pinSubscriber" (dict "object" $object "remade" $remade) }}{{ end -}}
  {{- with dig "spec" "template" (dig "spec" "jobTemplate" "spec" "template" dict $object) $object -}}
    {{- include "unstick.pod" (dict "pod" . "policy" $policy "values" $.Values "version" $.Chart.AppVersion) -}}
  {{- end -}}
  {{- include "unstick.mark" (dict "object" $object "labels" $.Values.commonLabels "annotations" $.Values.commonAnnotations) -}}
  {{- if ne $object.kind "Namespace" }}
---
{{ toYaml $object }}
  {{- else if and (ne $.Release.Namespace "unstick") (not (lookup "v1" "Namespace" "" "unstick")) }}
    {{- /* A parent chart in another namespace has to make this one, which outlives the release with the state in it. */}}
---
{{ toYaml (merge $object (dict "metadata" (dict "annotations" (dict "helm.sh/resource-policy" "keep")))) }}
  {{- end -}}
  {{- if and (hasPrefix "serving.knative.dev/" $object.apiVersion) (hasKey $remade $object.metadata.name) -}}
    {{- include "unstick.remake" $object -}}
  {{- end -}}
{{- end }}
{{- end }}
