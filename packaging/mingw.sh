# Readies a shell on Debian or Ubuntu to build for Windows. For a script to source.
windows=x86_64-pc-windows-gnu

install_packages() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y "$@" >&2
}

install_packages g++-mingw-w64-x86-64-posix zip
[ -d "$(rustc --print sysroot)/lib/rustlib/$windows" ] || rustup target add "$windows" >&2

# The mesh library is C++. Its runtime goes inside the program, which then needs no file beside it.
export CXXSTDLIB_STATIC_x86_64_pc_windows_gnu=1
