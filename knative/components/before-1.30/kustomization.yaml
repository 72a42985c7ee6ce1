# Before 1.30 there is no ValidatingAdmissionPolicy to hold classify to dry runs, so it loses the right to patch pods.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {group: admissionregistration.k8s.io, name: unstick-least-privilege}
    patch: "{apiVersion: v1, kind: Any, metadata: {name: any}, $patch: delete}"
  - target: {group: rbac.authorization.k8s.io, name: unstick-probe}
    patch: "{apiVersion: v1, kind: Any, metadata: {name: any}, $patch: delete}"
