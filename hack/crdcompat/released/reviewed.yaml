# Changes since the release that crdcompat cannot judge, each with the reason why it refuses nothing that was legal:
#   "the change, as make verify prints it": the reason
