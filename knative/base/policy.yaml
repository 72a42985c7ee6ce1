# Every key is described in docs/settings.md.
cluster-name: default
stuck-after: 5m
budget: 10/10m
