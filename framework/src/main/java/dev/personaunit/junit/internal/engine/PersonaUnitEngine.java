package dev.personaunit.junit.internal.engine;

import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;

/** Runs suite files on the JUnit Platform. It keeps to API that Platform 1.10 has, since the user's build picks it. */
public final class PersonaUnitEngine implements TestEngine {

    @Override
    public String getId() {
        return "personaunit";
    }

    @Override
    public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
        EngineDescriptor engine = new EngineDescriptor(id, "PersonaUnit");
        new Discovery(request, engine).run();
        return engine;
    }

    @Override
    public void execute(ExecutionRequest request) {
        TestDescriptor engine = request.getRootTestDescriptor();
        EngineExecutionListener listener = request.getEngineExecutionListener();
        listener.executionStarted(engine);
        for (TestDescriptor suite : engine.getChildren()) {
            new Execution((SuiteDescriptor) suite, listener).run();
        }
        listener.executionFinished(engine, TestExecutionResult.successful());
    }
}
