package dev.wayfield.cli.support;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/**
 * The base of every command. {@code call} returns an {@link ExitStatus}. If it throws, the
 * exception is reported as one sentence and a status.
 */
public abstract class AbstractCommand implements Callable<Integer> {
  /** The top-level command, which owns the standard streams. */
  public interface Root {
    Console console();
  }

  @Spec public CommandSpec spec = CommandSpec.create();

  public final Console console() {
    return ((Root) spec.root().userObject()).console();
  }

  /** For results. Each {@code println} and {@code printf} is flushed. */
  public final PrintWriter out() {
    return console().out();
  }

  /** For progress and remarks. */
  public final PrintWriter err() {
    return console().err();
  }

  /** Tells the user of something that is no part of the result. */
  public final void note(String sentence) {
    err().println("wayfield: " + sentence);
  }
}
