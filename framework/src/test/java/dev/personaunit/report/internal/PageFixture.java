package dev.personaunit.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.personaunit.gate.Gate;
import dev.personaunit.mirage.Cure;
import dev.personaunit.mirage.Instrument;
import dev.personaunit.scenarios.Notebook;
import dev.personaunit.scenarios.Scenarios;
import dev.personaunit.suite.SuiteBuilder;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** A browser and scripted runs for the tests of {@code report.html}, each of which also fails on a script's error. */
@Tag("browser")
abstract class PageFixture {

    static Browser browser;

    Runs runs;

    @BeforeAll
    static void startBrowser() {
        browser = new Browser();
    }

    @AfterAll
    static void stopBrowser() {
        browser.close();
    }

    @BeforeEach
    void makeRuns(@TempDir Path folder) {
        runs = new Runs(folder);
        browser.emulate(1280, "light");
    }

    @AfterEach
    void noScriptFailedAndThePolicyHeld() {
        assertThat(browser.complaints()).isEmpty();
    }

    /** Of 40 items, q0 is fixed, q1 stays broken, and q2 to q19 are newly broken. */
    void openRegression(String fragment) {
        runs.approve(runs.suite(Runs.breaking(n -> n < 2)).add(runs.questions(40)));
        open(
                runs.suite(Runs.breaking(n -> n > 0 && n < 20))
                        .add(runs.questions(40)
                                .gate(Gate.below("breakageRate", 0.1))
                                .gate(Gate.noRegression())),
                fragment);
    }

    void openMirage(String fragment) {
        open(
                runs.suite(Runs.inventing())
                        .judge(Runs.judge())
                        .add(runs.personas(4)
                                .instruments(Instrument.values())
                                .cures(Cure.NONE, Cure.EVIDENCE_PROMPT)
                                .gate(Gate.below("oiRate", 0.2))),
                fragment);
    }

    void open(SuiteBuilder suite, String fragment) {
        runs.run(suite);
        reopen(fragment);
    }

    void openScenarios(Notebook.Fault fault, String fragment) {
        open(runs.suite(new Notebook(fault)).add(Scenarios.on("starter").distance(0)), fragment);
    }

    /** Opens the last run's page afresh, as someone who was sent this address would. */
    void reopen(String fragment) {
        browser.open(runs.output().resolve("report.html"), fragment);
    }
}
