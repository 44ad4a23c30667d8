package dev.wayfield.cli.support;

import dev.wayfield.formats.source.MapFormatException;
import dev.wayfield.kafka.SecurityErrors;
import dev.wayfield.map.MapException;
import dev.wayfield.tools.embedded.StartException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ended a command into one sentence and an exit status. */
public final class ExceptionHandler {
  private ExceptionHandler() {}

  public static int report(Throwable thrown, PrintWriter err, boolean verbose) {
    Throwable fault = unwrap(thrown);
    if (fault instanceof Console.BrokenPipeException) {
      return ExitStatus.DONE;
    }
    err.println("wayfield: " + withoutPasswords(describe(fault)));
    if (verbose) {
      err.print(withoutPasswords(ExceptionUtils.getStackTrace(fault)));
    }
    err.flush();
    return status(fault);
  }

  /** A usage error repeats the arguments, and a registry URL among them may contain a password. */
  private static String withoutPasswords(String text) {
    return text.replaceAll("://\\S*@", "://***@");
  }

  private static String describe(Throwable fault) {
    if (fault instanceof ParameterException usage) {
      return usageMessage(usage);
    }
    if (fault instanceof NoSuchFileException missing && missing.getReason() == null) {
      return missing.getFile() + ": no such file or folder";
    }
    if (fault instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied";
    }
    if (fault instanceof OutOfMemoryError) {
      return "out of memory; allow more, for example with JAVA_OPTS=-Xmx8g";
    }
    if (isExpected(fault)) {
      return Objects.requireNonNullElse(fault.getMessage(), fault.toString());
    }
    return "unexpected error (" + fault + "); --verbose shows where";
  }

  private static boolean isExpected(Throwable fault) {
    return fault instanceof CommandException
        || fault instanceof IOException
        || fault instanceof IllegalArgumentException
        || fault instanceof MapException
        || fault instanceof StartException
        || fault instanceof MapFormatException
        || fault instanceof KafkaException;
  }

  private static int status(Throwable fault) {
    if (fault instanceof CommandException failure) {
      return failure.status();
    }
    boolean cluster = fault instanceof KafkaException && !(fault instanceof ConfigException);
    return cluster ? ExitStatus.OUT_OF_REACH : ExitStatus.BAD_INPUT;
  }

  private static String usageMessage(ParameterException usage) {
    List<String> suggestions =
        usage instanceof UnmatchedArgumentException unmatched
            ? unmatched.getSuggestions()
            : List.of();
    String hint = suggestions.isEmpty() ? "" : " (did you mean '" + suggestions.get(0) + "'?)";
    String command = usage.getCommandLine().getCommandSpec().qualifiedName();
    return usage.getMessage() + hint + "; see '" + command + " --help'";
  }

  private static Throwable unwrap(Throwable fault) {
    boolean wrapper =
        fault instanceof CommandLine.ExecutionException
            || fault instanceof UncheckedIOException
            || fault instanceof ExecutionException
            || fault instanceof CompletionException;
    Throwable cause = fault.getCause();
    if (wrapper && cause != null) {
      return unwrap(cause);
    }
    return SecurityErrors.explain(fault).map(Throwable.class::cast).orElse(fault);
  }
}
