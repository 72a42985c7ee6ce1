package dev.unstick.json;

import java.io.IOException;

/** Input past one of the documented size limits. */
public final class TooLargeException extends IOException {

    public TooLargeException(String what, long limit) {
        super(what + " is larger than the limit of " + (limit >> 20) + " MiB");
    }
}
