package dev.personaunit.release;

import static dev.personaunit.assertions.RobustnessAssertions.assertNoRegression;
import static dev.personaunit.assertions.RobustnessAssertions.assertOIRateBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertRateAtLeast;

import dev.personaunit.gate.Gate;
import dev.personaunit.junit.Judge;
import dev.personaunit.junit.MirageTest;
import dev.personaunit.junit.MirageTest.OwnTask;
import dev.personaunit.junit.PergTest;
import dev.personaunit.junit.RobustnessSuite;
import dev.personaunit.junit.Subject;
import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmRequest;
import dev.personaunit.llm.Message;
import dev.personaunit.mirage.Mirage;
import dev.personaunit.mirage.MirageResult;
import dev.personaunit.perg.Perg;
import dev.personaunit.perg.PergResult;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.Fingerprint;
import dev.personaunit.suite.Suite;

/** Programs written against release aaf672c. They must compile and pass as they are, so never edit them. */
final class ReleasedSuites {
    private ReleasedSuites() {}

    /** Two evaluations of each kind on one dataset, so that their ids have suffixes. */
    @RobustnessSuite
    static class Annotated {
        @Subject
        Assistant assistant = Assistant.of(model("fake-subject"), "Be kind.\n{{preferences}}\n{{facts}}");

        @Judge
        Llm judge = model("fake-judge");

        @MirageTest(personas = "starter", sample = 12, tasks = "apartment")
        void builtInTask(MirageResult result) {
            assertNoRegression(result);
        }

        @MirageTest(personas = "starter", sample = 2, ownTasks = @OwnTask(id = "toast", prompt = "Toast me."))
        void ownTask(MirageResult result) {
            assertOIRateBelow(result, 0.9);
        }

        @PergTest(dataset = "starter", sample = 4)
        void asAsked(PergResult result) {
            assertRateAtLeast(result, "baselineAccuracy", 0.25);
        }

        @PergTest(dataset = "starter", sample = 4, answerLine = true)
        void withAnswerLine(PergResult result) {
            assertRateAtLeast(result, "baselineAccuracy", 0.25);
        }
    }

    static Suite plain() {
        Llm model = model("fake-subject");
        Assistant product = (user, message) -> model.reply(
                        LlmRequest.of(Message.user(user.preferences() + " " + user.facts() + "\n" + message)))
                .text();
        return Suite.named("plain")
                .subject(product.withFingerprint(Fingerprint.ofVersion("1")))
                .judge(model("fake-judge"))
                .repeats(2)
                .add(Perg.on("starter").sample(4).gate(Gate.atLeast("baselineAccuracy", 0.25)))
                .add(Mirage.on("starter").sample(2).tasks("apartment").gate(Gate.below("oiRate", 0.9)))
                .build();
    }

    private static Llm model(String name) {
        return Llm.openAi(name)
                .baseUrl(System.getenv().getOrDefault("FAKE_URL", "http://fake.invalid"))
                .endpointId("fake")
                .build();
    }
}
