repo:
  namespace: stint
  api: v2.0
