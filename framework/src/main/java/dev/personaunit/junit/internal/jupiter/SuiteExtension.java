package dev.personaunit.junit.internal.jupiter;

import dev.personaunit.junit.internal.Options;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Connects Jupiter to a {@link ClassRun} for each suite class. */
public final class SuiteExtension
        implements ExecutionCondition, BeforeAllCallback, TestTemplateInvocationContextProvider, AfterAllCallback {

    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(SuiteExtension.class);

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        boolean skip = supportsTestTemplate(context)
                && Options.from(context::getConfigurationParameter).skip();
        return skip
                ? ConditionEvaluationResult.disabled("personaunit.skip is set.")
                : ConditionEvaluationResult.enabled("");
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        context.getStore(NAMESPACE).put(context.getRequiredTestClass(), new ClassRun(context));
    }

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return context.getTestMethod().filter(SuiteMethod::isOne).isPresent();
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        ClassRun run = context.getStore(NAMESPACE).get(context.getRequiredTestClass(), ClassRun.class);
        if (run == null) {
            throw new ExtensionConfigurationException(
                    context.getRequiredTestMethod().getName() + " is a benchmark test, so its class "
                            + context.getRequiredTestClass().getName() + " needs @RobustnessSuite.");
        }
        return run.invocations(context);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        ClassRun run = context.getStore(NAMESPACE).remove(context.getRequiredTestClass(), ClassRun.class);
        if (run != null) {
            run.finish();
        }
    }
}
