package dev.unstick.http;

/** A request that is answered with an error. 400 means that it can never succeed; 429 and 503, that it may later. */
final class Refusal extends RuntimeException {

    final int status;

    Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }
}
