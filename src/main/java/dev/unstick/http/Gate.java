package dev.unstick.http;

import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Lets so many requests in at once, lets the next wait a moment, and sheds the rest. */
final class Gate {

    private static final long WAIT_SECONDS = 2;

    /** Work that may fail on its connection. */
    interface Work<T> {
        T run() throws IOException;
    }

    private final Semaphore places;

    Gate(int places) {
        this.places = new Semaphore(places, true);
    }

    <T> T pass(Work<T> work) throws IOException {
        try {
            if (places.getQueueLength() > 32 || !places.tryAcquire(WAIT_SECONDS, TimeUnit.SECONDS)) {
                throw new Refusal(429, "too many requests at once");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal(503, "shutting down");
        }
        try {
            return work.run();
        } finally {
            places.release();
        }
    }
}
