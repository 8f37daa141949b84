- id: zonewright-check
  name: zonewright check
  description: Checks cluster designs for what the cloud would refuse and what would hurt.
  language: rust
  entry: zonewright check
  files: (^|[/.])zonewright\.(ya?ml|json)$
  # --connected has to see the designs together.
  require_serial: true
