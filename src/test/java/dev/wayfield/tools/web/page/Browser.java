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
import org.awaitility.core.ConditionFactory;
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
public final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 90));
  private static final Duration POLL = Duration.ofMillis(30);

  static final int WIDTH = 1280;
  static final int HEIGHT = 800;

  private static Browser shared;

  private final ChromeDriver driver;

  /** The one browser of this JVM, which is started on first use. */
  public static synchronized Browser shared() {
    if (shared == null) {
      shared = new Browser();
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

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
    resize(WIDTH, HEIGHT, 1);
  }

  /** The processor time that the page's thread has used since the first call on this page. */
  double busySeconds() {
    driver.executeCdpCommand("Performance.enable", Map.of("timeDomain", "threadTicks"));
    var metrics =
        (List<?>) driver.executeCdpCommand("Performance.getMetrics", Map.of()).get("metrics");
    return metrics.stream()
        .map(metric -> (Map<?, ?>) metric)
        .filter(metric -> metric.get("name").equals("TaskDuration"))
        .mapToDouble(metric -> ((Number) metric.get("value")).doubleValue())
        .sum();
  }

  private static Optional<File> onPath(String... names) {
    return Splitter.on(File.pathSeparator)
        .splitToStream(System.getenv().getOrDefault("PATH", ""))
        .flatMap(folder -> Arrays.stream(names).map(name -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst();
  }

  public void resize(int width, int height, double pixelRatio) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", pixelRatio, "mobile", false));
  }

  public void open(String address) {
    leave();
    driver.get(address);
  }

  /** Goes to a blank page, and forgets the console. */
  public void leave() {
    driver.get("about:blank");
    var unused = consoleErrors();
  }

  public WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** The visible text of an element. */
  public String text(String selector) {
    return (String)
        run(
            "const e = document.querySelector(args[0]); return e?.checkVisibility() ? e.innerText : ''",
            selector);
  }

  /** Runs the body of an async function, which sees the page's {@code state} and {@code args}. */
  public Object run(String script, Object... args) {
    return driver.executeScript(
        "const args = arguments; return import('/state.js').then(async ({state}) => {"
            + script
            + "})",
        args);
  }

  public void awaitText(String selector, String part) {
    patiently(selector).untilAsserted(() -> assertThat(text(selector)).contains(part));
  }

  /** Waits until an expression on the page's {@code state} is true. */
  public void awaitTrue(String expression) {
    patiently(expression).until(() -> (Boolean) run("return Boolean(" + expression + ")"));
  }

  /** It works on any page, and across a change of page. */
  public void awaitElement(String selector) {
    patiently(selector).until(() -> !driver.findElements(By.cssSelector(selector)).isEmpty());
  }

  private static ConditionFactory patiently(String what) {
    return await(what)
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(POLL)
        .pollInSameThread();
  }

  /** Whether all of an element can be seen with no scrolling. */
  public boolean isOnScreen(String selector) {
    return (Boolean)
        run(
            """
        const {top, bottom, left, right, height} = document.querySelector(args[0]).getBoundingClientRect();
        return height > 0 && top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
        """,
            selector);
  }

  /** Waits until what the page knows has been painted. */
  public void settle() {
    run("for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame)");
  }

  public void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  /** Clicks a spot of the map, in drawing units: cells, on a grid. */
  public void click(double x, double y) {
    Point pixel = pixel(x, y);
    mouse().moveToLocation(pixel.x, pixel.y).click().perform();
  }

  public void hover(double x, double y) {
    Point pixel = pixel(x, y);
    mouse().moveToLocation(pixel.x, pixel.y).perform();
  }

  public void drag(double x0, double y0, double x1, double y1) {
    dragging(x0, y0, x1, y1).release().perform();
  }

  /** Drags, and does not let go. */
  public void hold(double x0, double y0, double x1, double y1) {
    dragging(x0, y0, x1, y1).perform();
  }

  private Actions dragging(double x0, double y0, double x1, double y1) {
    Point from = pixel(x0, y0);
    Point to = pixel(x1, y1);
    return mouse().moveToLocation(from.x, from.y).clickAndHold().moveToLocation(to.x, to.y);
  }

  /** Drops files on the page, given as their texts by their names. */
  public void drop(Map<String, String> files) {
    run(
        """
        const dataTransfer = new DataTransfer();
        for (const [name, text] of Object.entries(args[0])) dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
        """,
        files);
  }

  public Actions mouse() {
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
  public boolean isPainted(double x, double y) {
    return !colour("#live", x, y).endsWith(",0");
  }

  boolean isGroundPainted(double x, double y) {
    return !groundColour(x, y).endsWith(",0");
  }

  public String groundColour(double x, double y) {
    return colour("#ground", x, y);
  }

  /** As red, green, blue and alpha, with commas between. */
  private String colour(String canvas, double x, double y) {
    settle();
    return (String)
        run(
            """
            const {x, y} = state.camera.toPixel({x: args[0], y: args[1]});
            const probe = new OffscreenCanvas(1, 1).getContext('2d');
            probe.drawImage(document.querySelector(args[2]), -Math.round(x), -Math.round(y));
            return probe.getImageData(0, 0, 1, 1).data.join();
            """,
            x,
            y,
            canvas);
  }

  public void screenshot(Path file) throws IOException {
    settle();
    Files.createDirectories(file.toAbsolutePath().getParent());
    Files.write(file, driver.getScreenshotAs(OutputType.BYTES));
  }

  /** The console's errors and warnings since the last call. */
  public List<String> consoleErrors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
