package dev.wayfield.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import org.junit.jupiter.api.Test;

class LoggingTest {
  private static final String ODD_NAME = "a\r\n2030 ERROR forged\033[2J\u009b\u0085\u2028\u202eé🚚";

  @Test
  void aUsersTextStaysOnItsLine() throws Exception {
    assertThat(logged(null))
        .endsWith(" WARN  Part: agent a  2030 ERROR forged [2J    é🚚" + System.lineSeparator())
        .hasLineCount(1);
  }

  @Test
  void noLineOfAStackTraceCanPassForALogLine() throws Exception {
    String text =
        logged(new IllegalStateException("outer", new IllegalArgumentException(ODD_NAME)));
    assertThat(text.lines().skip(1)).isNotEmpty().allMatch(line -> line.startsWith("  "));
    assertThat(text)
        .containsOnlyOnce("IllegalStateException: outer")
        .contains("\tat dev.wayfield.cli.LoggingTest")
        .doesNotContain("\033", "\u009b", "\u0085", "\u2028", "\u202e");
  }

  private static String logged(Throwable fault) throws Exception {
    var context = new LoggerContext();
    var configurator = new JoranConfigurator();
    configurator.setContext(context);
    configurator.doConfigure(Logging.class.getResource("logging.xml"));
    var stderr =
        (ConsoleAppender<ILoggingEvent>)
            context.getLogger(Logger.ROOT_LOGGER_NAME).getAppender("stderr");
    Logger logger = context.getLogger("dev.wayfield.Part");
    var event =
        new LoggingEvent("", logger, Level.WARN, "agent {}", fault, new Object[] {ODD_NAME});
    return new String(stderr.getEncoder().encode(event), UTF_8);
  }
}
