# Edits of arguments and of JSON choices.
name: an argument may change before any trial
base: arguments
old: {}
patch: [{op: replace, path: /spec/parameters/0/argument, value: --lr}]
expect: {verdict: admit}
---
name: an argument may change after a failure
base: arguments
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Failed}]}}
patch: [{op: replace, path: /spec/parameters/0/argument, value: --lr}]
expect: {verdict: admit}
---
name: an argument cannot change after a success
base: arguments
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Succeeded}]}}
patch: [{op: replace, path: /spec/parameters/0/argument, value: --lr}]
expect: {verdict: deny, message: an argument cannot change}
---
name: an argument cannot go after a pruned trial
base: arguments
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: EarlyStopped, reason: Pruned}]}}
patch: [{op: remove, path: /spec/parameters/0/argument}]
expect: {verdict: deny, message: an argument cannot change}
---
name: the type of choices is immutable
base: arguments
old: {}
patch: [{op: remove, path: /spec/parameters/1/searchSpace/categorical/type}]
expect: {verdict: deny, message: type is immutable}
---
name: a JSON choice that only another parameter has had may go
base: arguments
old:
  status:
    trials: [{trainJobName: tune-0, index: 0, state: Succeeded, parameters: [{name: amp, value: "true"}, {name: bias, value: "false"}]}]
patch: [{op: replace, path: /spec/parameters/1/searchSpace/categorical/choices, value: ["true", "null"]}]
expect: {verdict: admit}
---
name: a JSON choice that a trial has had stays
base: arguments
old: {status: {trials: [{trainJobName: tune-0, index: 0, state: Failed, parameters: [{name: amp, value: "true"}]}]}}
patch: [{op: replace, path: /spec/parameters/1/searchSpace/categorical/choices, value: ["false"]}]
expect: {verdict: deny, message: a trial has had a choice that is now missing}
