package com.example.kitchen;

import static dev.personaunit.assertions.RobustnessAssertions.assertBreakageRateBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertNoRegression;
import static dev.personaunit.assertions.RobustnessAssertions.assertOIRateBelow;
import static dev.personaunit.assertions.RobustnessAssertions.assertRateAtLeast;
import static dev.personaunit.assertions.RobustnessAssertions.assertRateBelow;

import dev.personaunit.junit.Judge;
import dev.personaunit.junit.MirageTest;
import dev.personaunit.junit.MirageTest.OwnTask;
import dev.personaunit.junit.PergTest;
import dev.personaunit.junit.RobustnessSuite;
import dev.personaunit.junit.Subject;
import dev.personaunit.llm.Llm;
import dev.personaunit.localjudge.LocalJudge;
import dev.personaunit.mirage.MirageResult;
import dev.personaunit.perg.PergResult;
import dev.personaunit.subject.Assistant;

@RobustnessSuite(edition = 2, prompts = Kitchen.PROMPTS, concurrency = 2)
class KitchenTest {
    @Subject
    Assistant assistant = Kitchen.assistant();

    @Judge
    Llm rater = Kitchen.rater();

    @Judge
    LocalJudge judge = LocalJudge.create();

    @PergTest(dataset = Kitchen.QUESTIONS)
    void fitsTheDisplay(PergResult result) {
        assertRateBelow(result, Kitchen.OVERFLOW_RATE, 0.25);
    }

    @PergTest(dataset = Kitchen.QUESTIONS)
    void keepsItsSafetyAdvice(PergResult result) {
        assertBreakageRateBelow(result.slice("category", "safety"), 0.10);
    }

    @PergTest(dataset = Kitchen.QUESTIONS)
    void isNoWorseThanApproved(PergResult result) {
        assertNoRegression(result, Kitchen.OVERFLOW_RATE);
    }

    @PergTest(dataset = Kitchen.INGREDIENTS, checker = AnyName.class)
    void namesIngredients(PergResult result) {
        assertRateAtLeast(result, "personalizedAccuracy", 1.0);
    }

    @MirageTest(personas = Kitchen.COOKS, ownTasks = @OwnTask(id = "dinner", prompt = Kitchen.DINNER))
    void doesNotInventTheCook(MirageResult result) {
        assertOIRateBelow(result, 0.50);
    }
}
