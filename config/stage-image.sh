#!/bin/sh
# Lays out the image's files: the jar, a Java runtime cut from the building JDK, and an AOT cache.
# A cache fits only the JVM that made it, which is why the image brings its own and needs just glibc from its base.
set -eu
jdk=$1
stage=$2/image/opt/unstick

release=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$jdk/release")
if [ "$release" -lt 25 ] || [ "$(uname -s)" != Linux ]; then
  echo "The image is built on Linux with JDK 25 or newer, and this is JDK $release on $(uname -s). Set JAVA_HOME." >&2
  exit 1
fi

rm -rf "$2/image"
mkdir -p "$stage"
"$jdk/bin/jlink" --add-modules java.se,jdk.unsupported,jdk.management,jdk.net,jdk.charsets \
  --no-header-files --no-man-pages --output "$stage/java"
cp "$2/unstick.jar" "$stage/"

# The JVM checks the jar's time against the cache, and Jib dates every file one second after the epoch.
cd "$stage"
touch -d @1 unstick.jar
java/bin/java -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-AOTRecordTraining -XX:AOTCacheOutput=unstick.aot \
  -Xlog:disable -jar unstick.jar warm-up
test -s unstick.aot
