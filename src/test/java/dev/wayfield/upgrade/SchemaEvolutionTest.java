package dev.wayfield.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.wayfield.events.internal.StoredFormat;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Everything that was stored is read with the schema that wrote it, and not with today's. */
class SchemaEvolutionTest {
  @Test
  void theFixturesPassAfterEveryRecordGainsAField(@TempDir Path folder) throws Exception {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    try (URLClassLoader nextRelease = NextRelease.build(folder)) {
      thread.setContextClassLoader(nextRelease);
      var run =
          (Callable<?>)
              nextRelease.loadClass(FixturesRun.class.getName()).getConstructor().newInstance();
      assertThat(run.call()).as("the failures of FixturesTest").isEqualTo("");
    } finally {
      thread.setContextClassLoader(usual);
    }
  }

  /** Runs {@link FixturesTest} with the classes of its own loader, and describes the failures. */
  public static final class FixturesRun implements Callable<String> {
    @Override
    public String call() throws ReflectiveOperationException {
      assertThat(NextRelease.prototypes())
          .isNotEmpty()
          .allMatch(record -> record.hasField(NextRelease.NEW_FIELD));

      assertThat(StoredFormat.isKnown(StoredFormat.CURRENT + 1)).as("the next format").isTrue();

      var listener = new SummaryGeneratingListener();
      LauncherFactory.create()
          .execute(
              LauncherDiscoveryRequestBuilder.request()
                  .selectors(selectClass(FixturesTest.class))
                  .build(),
              listener);
      TestExecutionSummary summary = listener.getSummary();
      assertThat(summary.getTestsStartedCount()).isPositive();
      var failures = new StringWriter();
      summary.printFailuresTo(new PrintWriter(failures));
      return failures.toString();
    }
  }
}
