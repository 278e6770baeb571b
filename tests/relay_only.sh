#!/usr/bin/env bash
# A whole battle between two programs that can reach a relay and nothing else, not even each other.
# It makes its own network namespaces, which takes root or user namespaces.
#
#   tests/relay_only.sh [SUITE]     SUITE is the test program; without it, Cargo builds one
set -euo pipefail
if [ -z "${SANDTABLE_ISOLATED:-}" ]; then
  suite=${1:-$(cargo test --no-default-features --test suite --no-run 2>&1 | sed -n 's/.*Executable.*(\(.*\))/\1/p')}
  SANDTABLE_ISOLATED=1 exec unshare --map-root-user --net --mount "$0" "$suite"
fi

mount -t tmpfs none /run
ip link set lo up
ip address add 10.9.0.1/32 dev lo
echo 0 >/proc/sys/net/ipv4/ip_forward
number=0
for side in host guest; do
  number=$((number + 1))
  ip netns add $side
  ip link add name to-$side type veth peer name uplink netns $side
  ip address add 10.9.$number.1/24 dev to-$side
  ip link set to-$side up
  ip -n $side address add 10.9.$number.2/24 dev uplink
  ip -n $side link set uplink up
  ip -n $side link set lo up
  ip -n $side route add 10.9.0.1 via 10.9.$number.1
done
if ip -n host route get 10.9.2.2 2>/dev/null || ip -n guest route get 10.9.1.2 2>/dev/null; then
  echo "the two sides can reach each other" >&2
  exit 1
fi
exec "$1" --ignored reach_only_the_relay
