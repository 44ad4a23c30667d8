package dev.wayfield.tools.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.Point;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** The viewer's page in a real, headless Chromium. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final ChromeDriver driver;

  /** Skips the test where Chromium or its driver is not on the PATH. */
  Browser() {
    Optional<File> chromium = onPath("chromium", "chromium-browser", "google-chrome");
    Optional<File> chromedriver = onPath("chromedriver");
    assumeTrue(
        chromium.isPresent() && chromedriver.isPresent(),
        "needs chromium and chromedriver on the PATH");
    var options = new ChromeOptions().setBinary(chromium.get());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-dev-shm-usage",
        "--hide-scrollbars");
    if ("root".equals(System.getProperty("user.name"))) {
      options.addArguments("--no-sandbox");
    }
    var logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.WARNING);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    var service = new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.get());
    driver = new ChromeDriver(service.withTimeout(PATIENCE).build(), options);
    resize(1280, 800, 1);
  }

  private static Optional<File> onPath(String... names) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(System.getenv().getOrDefault("PATH", ""))
        .flatMap(folder -> Arrays.stream(names).map(name -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst();
  }

  void resize(int width, int height, double pixelRatio) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", pixelRatio, "mobile", false));
  }

  void open(String address) {
    leave();
    driver.get(address);
  }

  /** Goes to a blank page, and forgets the console. */
  void leave() {
    driver.get("about:blank");
    var unused = consoleErrors();
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** The visible text of an element. */
  String text(String selector) {
    return (String)
        run(
            "const e = document.querySelector(args[0]); return e?.checkVisibility() ? e.innerText : ''",
            selector);
  }

  /** Runs the body of an async function, which sees the page's {@code state} and {@code args}. */
  Object run(String script, Object... args) {
    return driver.executeScript(
        "const args = arguments; return import('/state.js').then(async ({state}) => {"
            + script
            + "})",
        args);
  }

  void awaitText(String selector, String part) {
    await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .untilAsserted(() -> assertThat(text(selector)).contains(part));
  }

  /** Waits until an expression on the page's {@code state} is true. */
  void awaitTrue(String expression) {
    await(expression)
        .atMost(PATIENCE)
        .pollInSameThread()
        .until(() -> (Boolean) run("return Boolean(" + expression + ")"));
  }

  /** Waits until what the page knows has been painted. */
  void settle() {
    run("for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame)");
  }

  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Clicks a spot of the map, in drawing units: cells, on a grid. */
  void click(double x, double y) {
    Point pixel = pixel(x, y);
    mouse().moveToLocation(pixel.x, pixel.y).click().perform();
  }

  void drag(double x0, double y0, double x1, double y1) {
    Point from = pixel(x0, y0);
    Point to = pixel(x1, y1);
    mouse()
        .moveToLocation(from.x, from.y)
        .clickAndHold()
        .moveToLocation(to.x, to.y)
        .release()
        .perform();
  }

  Actions mouse() {
    return new Actions(driver, Duration.ZERO);
  }

  private Point pixel(double x, double y) {
    settle();
    var pixel =
        (List<?>)
            run(
                """
                const {x, y} = state.camera.toPixel({x: args[0], y: args[1]});
                const {left, top} = document.querySelector('#live').getBoundingClientRect();
                return [Math.round(left + x), Math.round(top + y)];
                """,
                x,
                y);
    return new Point(((Number) pixel.get(0)).intValue(), ((Number) pixel.get(1)).intValue());
  }

  /**
   * Whether anything that moves, such as an agent or its route, is painted at a spot of the map.
   */
  boolean isPainted(double x, double y) {
    settle();
    return (Boolean)
        run(
            """
            const {x, y} = state.camera.toPixel({x: args[0], y: args[1]});
            const probe = new OffscreenCanvas(1, 1).getContext('2d');
            probe.drawImage(document.querySelector('#live'), -Math.round(x), -Math.round(y));
            return probe.getImageData(0, 0, 1, 1).data[3] > 0;
            """,
            x,
            y);
  }

  void screenshot(Path file) throws IOException {
    settle();
    Files.createDirectories(file.toAbsolutePath().getParent());
    Files.write(file, driver.getScreenshotAs(OutputType.BYTES));
  }

  /** The console's errors and warnings since the last call. */
  List<String> consoleErrors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
