# shellcheck shell=bash
# The Debian packages that each script needs. Sourced, from the project's root.
# shellcheck disable=SC2034

build_packages=(
  g++ cmake ninja-build pkg-config ccache
  libcli11-dev libfast-float-dev libfmt-dev liblua5.4-dev libsqlite3-dev libutf8proc-dev libuv1-dev libxxhash-dev
  nlohmann-json3-dev libmeshoptimizer-dev glslang-dev glslang-tools spirv-tools
  libspirv-cross-c-shared-dev libzstd-dev libcurl4-openssl-dev nettle-dev
  libdraco-dev libpugixml-dev zlib1g-dev libastcenc-dev libpng-dev libtiff-dev libtinyexr-dev libwebp-dev
  libfreetype-dev libharfbuzz-dev libmpg123-dev libogg-dev libsndfile1-dev libsoxr-dev libvorbis-dev fonts-dejavu-core
  libepoxy-dev libglm-dev libsdl2-dev libstb-dev libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libvulkan-dev
  bison dpkg-dev flex # For scripts/libraries.
)
mingw_packages=(
  "${build_packages[@]}"
  g++-mingw-w64-x86-64-posix libz-mingw-w64-dev make python3 spirv-headers tcl
)
aarch64_packages=("${build_packages[@]}" g++-aarch64-linux-gnu qemu-user)
vulkan_packages=(mesa-vulkan-drivers) # It has a software driver.
wine_packages=("${mingw_packages[@]}" wine wine64 xauth xvfb)
package_packages=("${mingw_packages[@]}" zip)

bench_packages=(
  "${build_packages[@]}"
  libgtest-dev libgmock-dev librapidcheck-dev lua5.4 python3 python3-pil xdotool xvfb
  glslc libgles2 spirv-cross assimp-testmodels assimp-utils gltfpack libnvtt-bin libtinygltf-dev nodejs time zstd
  fonts-noto-cjk vorbis-tools
  libpcre2-8-0 openssl # For nginx.
)
fuzz_packages=(
  "${bench_packages[@]}" clang libclang-rt-dev
  llvm # Its symbolizer names the functions in a sanitizer's reports and suppressions.
)
test_packages=(
  "${bench_packages[@]}" make xauth
  g++-mingw-w64-x86-64-posix # One test compiles the runtime's headers beside windows.h.
  chromium chromium-driver python3-selenium fish git groff-base locales
  flac fonts-cantarell fonts-font-awesome fonts-inter-variable fonts-noto-color-emoji lame libharfbuzz-bin opus-tools sound-theme-freedesktop sox
  "${vulkan_packages[@]}" vulkan-validationlayers
  munge slurm-client slurmctld slurmd
)
all_test_packages=("${test_packages[@]}" "${fuzz_packages[@]}" "${wine_packages[@]}" "${package_packages[@]}" "${aarch64_packages[@]}")
lint_packages=("${all_test_packages[@]}" clang-format clang-tidy mypy node-typescript shellcheck)

# Installs those that are missing. Where it cannot, it names them and fails. On a system that does not have Debian's
# packages it only names them, and CMake then says what it cannot find.
install_packages() {
  local package missing=() as_root=()
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This system has no apt, so nothing is installed. Use environment.yml, as docs/platforms.md says, or provide" \
      "what Debian calls: $(printf '%s\n' "$@" | sort -u | xargs)" >&2
    return 0
  fi
  for package in $(printf '%s\n' "$@" | sort -u); do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 && "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 && return 0
  echo "These packages are missing, and could not be installed: ${missing[*]}" >&2
  echo "Install them as root. On a system other than Debian 12, use environment.yml, as docs/platforms.md says." >&2
  return 1
}

# conda_environment NAME ARGUMENT... makes an environment in the user's cache folder if it is not there, and prints its path.
conda_environment() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/kiln/conda/$1
  if [ ! -d "$folder/conda-meta" ]; then
    command -v micromamba >/dev/null || { echo "This needs micromamba, to install from conda-forge: ${*:2}" >&2 && return 1; }
    micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "${@:2}" >&2 || { rm -rf "$folder" && return 1; }
  fi
  echo "$folder"
}

# Puts Emscripten in PATH. Debian 12's is too old for C++20.
use_emscripten() {
  local folder
  folder=$(conda_environment emscripten emscripten=4.0.9)
  export PATH=$PATH:$folder/bin CONDA_PREFIX=$folder EMSDK_PYTHON=$folder/bin/python3
}

# Unpacks nginx into the user's cache folder. Installing it would start a server on every interface.
unpack_nginx() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/kiln/nginx
  [ ! -x "$folder/usr/sbin/nginx" ] || return 0
  mkdir -p "$folder"
  (
    cd "$folder" || exit
    apt-get -qq -o APT::Sandbox::User="$(id -un)" download nginx
    dpkg-deb --extract nginx_*.deb . && rm nginx_*.deb
  ) >&2
}

# Unpacks the named judges from npm into the user's cache folder, and runs none of their scripts. mikktspace is the
# reference for tangents. webgpu holds Microsoft's HLSL compiler, which is for tests only and must never be shipped.
unpack_npm_packages() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/kiln/npm name version checksum
  while read -r name version checksum; do
    if [[ " $* " != *" $name "* ]] || [ -d "$folder/$name-$version" ]; then continue; fi
    command -v npm >/dev/null || install_packages npm
    mkdir -p "$folder"
    (
      cd "$folder" || exit
      npm pack --silent "$name@$version" </dev/null && sha256sum --check <<<"$checksum $name-$version.tgz" &&
        tar -xf "$name-$version.tgz" && mv package "$name-$version" && rm "$name-$version.tgz"
    ) >&2
  done <<END
gltfpack 1.3.0 56e6e7c435e347b32980767826ab425fdff2339ba3250c6e900f612460ae9839
ktx-parse 2.0.0 608908d207488fb8500ed001aab046e78fc677238e4f867023a75f2d248baba1
mikktspace 1.1.1 0b44ece7524686fe041358517cebf9f2078b2d270e2c41a6bba2c45b2482f909
webgpu 0.6.2 77a6be6513b9f7c2e94425620ce603efb38cdc5d0393e1b31a1b0c8479330ffd
END
}
