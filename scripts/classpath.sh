# Builds a module when its sources have changed, and says how to run it. Source this from a POSIX shell:
#
#     . "$root/scripts/classpath.sh"
#     tailrace_prepare "$root" cli        # sets $java and $classpath, or exits with status 1
#     exec "$java" -cp "$classpath" ...
#
# It writes to stderr only and never reads stdin, so a launcher can sit in a pipeline.

# What a JVM needs for checkpoints; see docs/chronicle.md. The launcher has its own copy, since it also ships alone.
chronicle_flags="--add-opens=java.base/java.lang.reflect=ALL-UNNAMED --add-exports=java.base/sun.nio.ch=ALL-UNNAMED
    --add-exports=java.base/jdk.internal.ref=ALL-UNNAMED
    --enable-native-access=ALL-UNNAMED -Dsun.misc.unsafe.memory.access=allow"

tailrace_prepare() {
    _root=$1
    _module=$2
    _built=$_root/$_module/target/quick

    java=${JAVA_HOME:+$JAVA_HOME/bin/}java
    command -v "$java" >/dev/null || _fail "cannot find $java. Install JDK 17 or later, or point JAVA_HOME at one."

    _wanted=$(_fingerprint)
    _is_current || (_lock && { _is_current || _build; }) </dev/null >&2 || exit 1
    classpath=$_built/classes:$(cat "$_built/classpath")
}

_fail() {
    echo "tailrace: $1" >&2
    exit 1
}

# Names and contents rather than times, so that deleted files and switched branches count.
_fingerprint() (
    cd "$_root" || exit
    {
        pwd -P
        find . \( -name target -o -name .git \) -prune -o \
            -type f \( -name pom.xml -o -path '*/src/main/*' \) -exec cksum {} +
    } | LC_ALL=C sort | cksum
)

_is_current() (
    [ "$(cat "$_built/fingerprint" 2>/dev/null)" = "$_wanted" ] || exit
    set -f
    IFS=:
    for _entry in "$_built/classes" $(cat "$_built/classpath"); do
        [ -e "$_entry" ] || exit
    done
)

# One lock for all modules, since they share the classes of core. Making a link is atomic on every system, and this
# one names its owner, so that a lock left by a killed launcher can be told from a live one.
_lock() {
    _link=$_root/target/launcher.lock
    mkdir -p "$_root/target" && [ -w "$_root/target" ] || _fail "cannot build, because $_root/target is not writable."
    _told=
    until ln -s "$$" "$_link" 2>/dev/null; do
        _owner=$(readlink "$_link") || _owner=
        if [ -n "$_owner" ] && { [ "$_owner" = "$$" ] || ! kill -0 "$_owner" 2>/dev/null; }; then
            [ "$(readlink "$_link")" != "$_owner" ] || rm -f "$_link"
        else
            [ -n "$_told" ] || echo "tailrace: waiting for another build. If none is running, delete $_link."
            _told=yes
            sleep 1
        fi
    done
    trap 'rm -f "$_link"' EXIT
    trap 'exit 1' HUP INT TERM
}

_build() {
    command -v mvn >/dev/null || _fail "cannot find mvn. Install Maven 3.8 or later."
    echo "tailrace: building $_module; this happens on first use and after a change to the sources."
    rm -f "$_built/fingerprint"
    cd "$_root" || exit
    _log=$(mvn -B -q -Dquick -DskipTests -pl "$_module" -am compile dependency:build-classpath \
        -DincludeScope=runtime -Dmdep.outputFile=target/quick/classpath 2>&1) || {
        printf '%s\n' "$_log"
        _fail "the build failed; Maven's output is above."
    }
    echo "$_wanted" >"$_built/fingerprint"
}
