package dev.unstick.json;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** Input that can never be read. The message names the cause and quotes no value, since a value may be a secret. */
public class BadInputException extends RuntimeException {

    public BadInputException(String message) {
        super(message);
    }

    public static BadInputException cannotRead(Object file, IOException e) {
        String why = e instanceof NoSuchFileException
                ? "no such file"
                : e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
        return new BadInputException("cannot read " + file + ": " + why);
    }
}
