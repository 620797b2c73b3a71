# Admission lets these through, and check refuses them.
name: not even one that a double loses
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/3/value, value: "2.00000000000000000001"}]
expect: {verdict: admit}
---
name: so is the rounding error of a double
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/1/value, value: "0.30000000000000004"}]
expect: {verdict: admit}
---
name: sharing its double is not enough
base: spaces
patch: [{op: replace, path: /spec/startingPoints/0/parameters/4/value, value: "0.29999999999999999"}]
expect: {verdict: admit}
