#!/usr/bin/env bash
# Prints the absolute path of a directory of programs from conda-forge, which are kept under bin/.
#
# Usage: hack/conda.sh SET, where SET is one of the cases below.
set -euo pipefail
unset CDPATH

die() {
  echo "conda.sh: $*" >&2
  exit 1
}

client=(pydantic=2.14 python-kubernetes=35 pyyaml tqdm)
case ${1:-} in
  argocd) packages=(argocd-cli=3.4.3 redis-server kustomize actionlint) ;;
  bare) packages=(python=3.13) ;;
  helm) packages=(kubernetes-helm=4) ;;
  # mypy checks the calls to a library against the library's own annotations.
  lint) packages=(optuna=4.8 "${client[@]}" pandas-stubs types-pyyaml types-tqdm ipykernel ruff=0.16 mypy=2.3) ;;
  optuna) packages=(python=3.12 optuna=4.8 pytorch-cpu scipy) ;;
  project) packages=(python=3.12 "${client[@]}" pandas pip hatchling scikit-learn=1.9 nomkl) ;;
  python) packages=(python=3.12 "${client[@]}" pandas ipykernel pip hatchling hydra-core=1.3) ;;
  recipes)
    packages=(python=3.12 lightgbm=4.7 'py-xgboost=3.4=cpu*' scikit-learn=1.9 pytorch-cpu=2.10 lightning=2.6 rich keras=3.15
      transformers=5.17 accelerate tensorboard)
    ;;
  sklearn) packages=(python=3.13 scikit-learn=1.9 nomkl pip) ;;
  tasks) packages=(python=3.12 numpy onnxruntime) ;;
  wandb) packages=(python=3.12 wandb=0.25) ;;
  wheel) packages=(python=3.12 hatchling) ;;
  *) die "there is no set of packages named '${1:-}'; see $0" ;;
esac

# The list is written only after a whole download, so an interrupted or outdated one is started again.
prefix=$(cd "$(dirname "$0")/.." && pwd)/bin/conda/$1
if [ "$(cat "$prefix/packages" 2>/dev/null)" != "${packages[*]}" ]; then
  command -v micromamba >/dev/null || die "micromamba is missing; it gets ${packages[*]} from conda-forge"
  echo "Getting ${packages[*]} from conda-forge" >&2
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}" >&2 ||
    die "cannot get ${packages[*]} from conda-forge"
  echo "${packages[*]}" >"$prefix/packages"
fi
echo "$prefix/bin"
