package dev.personaunit.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** What came of a run through a real launcher, which unlike the test kit tells our listener what was selected. */
final class Launched implements TestExecutionListener {
    final List<TestIdentifier> passed = new ArrayList<>();
    final List<TestIdentifier> skipped = new ArrayList<>();
    final Map<TestIdentifier, String> failed = new LinkedHashMap<>();

    /** Properties are written {@code mode=replay}. */
    static Launched run(Path output, List<? extends DiscoverySelector> selectors, String... properties) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                .configurationParameter("personaunit.output", output.toString());
        for (String property : properties) {
            String[] nameAndValue = property.split("=", 2);
            request.configurationParameter("personaunit." + nameAndValue[0], nameAndValue[1]);
        }
        Launched launched = new Launched();
        LauncherFactory.create().execute(request.build(), launched);
        return launched;
    }

    /** The message of the one failure. */
    String failure() {
        assertThat(failed).hasSize(1);
        return failed.values().iterator().next();
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        skipped.add(test);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            failed.put(test, String.valueOf(result.getThrowable().orElseThrow().getMessage()));
        } else if (test.isTest()) {
            (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL ? passed : skipped).add(test);
        }
    }
}
