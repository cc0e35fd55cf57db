#!/bin/bash
# Gradescope runs this once, as root, to make the autograder's image.
set -euo pipefail

# Your copy of the repository, and the term's tag.
URL=https://example.org/universe.git
TAG=autumn

apt-get update
apt-get install -y build-essential curl git
curl -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
export PATH=$PATH:$HOME/.cargo/bin
git clone --depth 1 --branch "$TAG" "$URL" /opt/universe
cargo install --locked --path /opt/universe/universe/cli

# A first grading leaves the library's build in the image.
mkdir -p /tmp/first/submission
cp -r /autograder/source /tmp/first/
echo 'fn main() {}' > /tmp/first/submission/main.rs
AUTOGRADER=/tmp/first bash /autograder/source/run_autograder
