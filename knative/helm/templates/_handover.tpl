{{/*
A SinkBinding may write K_SINK into a Knative Service after Helm has made it. The list of containers is one field, so
Knative then owns it, and Helm 4's server-side apply refuses to change it. A hook makes such a Service again before the
upgrade. Knative's webhook then adds K_SINK within Helm's own request, and the field stays Helm's.
*/}}

{{/* Puts the Service .object into .remade, with its address, if Knative has taken its containers. */}}
{{- define "unstick.findTaken" -}}
  {{- $taken := false -}}
  {{- $applied := false -}}
  {{- $live := lookup .object.apiVersion .object.kind .object.metadata.namespace .object.metadata.name -}}
  {{- range dig "metadata" "managedFields" list $live -}}
    {{- $applied = or $applied (and (eq .manager "helm") (eq .operation "Apply")) -}}
    {{- $owns := hasKey (dig "fieldsV1" "f:spec" "f:template" "f:spec" dict .) "f:containers" -}}
    {{- $taken = or $taken (and $owns (ne .manager "helm")) -}}
  {{- end -}}
  {{- if and $applied $taken -}}
    {{- $_ := set .remade .object.metadata.name (dig "status" "address" dict $live) -}}
  {{- end -}}
{{- end -}}

{{/*
Knative does not tell a Trigger that its subscriber is back. It retries, up to 1,000 seconds apart, and drops the events
meanwhile. So until the next upgrade, the Trigger .object names a subscriber in .remade by its address. Its delivery must
stay as it is: Knative would replace the Subscription, and may then deliver each event twice.
*/}}
{{- define "unstick.pinSubscriber" -}}
  {{- $address := get .remade .object.spec.subscriber.ref.name | default dict -}}
  {{- with $address.url -}}
    {{- $_ := set $.object.spec "subscriber" (merge (dict "uri" .) (pick $address "CACerts" "audience")) -}}
  {{- end -}}
{{- end -}}

{{- define "unstick.remake" -}}
  {{- $hook := dict "helm.sh/hook" "pre-upgrade" "helm.sh/hook-delete-policy" "before-hook-creation" }}
---
{{ toYaml (merge (dict "metadata" (dict "annotations" $hook)) (deepCopy .)) }}
{{- end -}}
