package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;

/** A test of the page in the shared browser. It fails if the page logs an error. */
public abstract class InBrowser {
  protected static Browser browser;

  @BeforeAll
  static void openBrowser() {
    browser = Browser.shared();
  }

  @AfterEach
  void theConsoleIsClean() {
    List<String> errors = browser.consoleErrors();
    browser.leave();
    browser.resize(Browser.WIDTH, Browser.HEIGHT, 1);
    assertThat(errors).isEmpty();
  }

  /** For a test in which calls fail on purpose. Any other error still fails it. */
  protected static void leaveAfterFailedCalls() {
    assertThat(browser.consoleErrors()).allMatch(line -> line.contains("Failed to load resource"));
    browser.leave();
  }

  protected static void usePhone() {
    browser.resize(390, 760, 1);
  }
}
