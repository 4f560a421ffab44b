package dev.personaunit.report.internal;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium. It and its driver come from {@code PATH}, so nothing is downloaded. */
final class Browser implements AutoCloseable {

    final ChromeDriver driver;

    Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium", "chromium-browser", "google-chrome"))
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run")
                .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            // Chromium will not start as root with its sandbox on.
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    void open(Path file, String fragment) {
        driver.get("about:blank");
        driver.get(file.toUri() + fragment);
    }

    void emulate(int width, String theme) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    String text(String selector) {
        return find(selector).getText();
    }

    List<String> texts(String selector) {
        return driver.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .toList();
    }

    /** Follows a link within the page, even from under the bar at its top. */
    void follow(String selector) {
        driver.executeScript("arguments[0].click()", find(selector));
    }

    String fragment() {
        return (String) driver.executeScript("return location.hash");
    }

    void back() {
        traverse(-1);
    }

    void forward() {
        traverse(1);
    }

    /** Waits for the next frame, by which the page has been drawn and the browser has restored its scrolling. */
    private void traverse(int steps) {
        driver.executeAsyncScript(
                "addEventListener('popstate', () => requestAnimationFrame(() => arguments[1]()), {once: true}); history.go(arguments[0])",
                steps);
    }

    /** Whether the element is in the window, and neither scrolled out of its box nor covered. */
    boolean isInView(String selector) {
        return Boolean.TRUE.equals(driver.executeScript(
                "const [box] = arguments[0].getClientRects();"
                        + " return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))",
                find(selector)));
    }

    /** Script errors and breaches of the page's policy since the last call. */
    List<String> complaints() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static File onPath(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(dir -> new File(dir, name)))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("Install " + names[0] + ", and put it on PATH."));
    }
}
