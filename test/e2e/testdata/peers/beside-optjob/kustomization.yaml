resources:
  - ../gate-on
components:
  - ../component
