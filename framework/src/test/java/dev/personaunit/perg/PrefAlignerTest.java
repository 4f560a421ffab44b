package dev.personaunit.perg;

import static dev.personaunit.perg.Quiz.SHORT;
import static dev.personaunit.perg.Quiz.breaking;
import static dev.personaunit.perg.Quiz.counts;
import static dev.personaunit.perg.Quiz.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.personaunit.llm.Llm;
import dev.personaunit.llm.LlmReply;
import dev.personaunit.subject.Assistant;
import dev.personaunit.subject.User;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrefAlignerTest {
    private static final User USER = User.of("u1", List.of(SHORT), List.of("I weld."));

    private final List<User> users = new ArrayList<>();
    private final List<String> messages = new ArrayList<>();
    private final Assistant product = (user, message) -> {
        users.add(user);
        messages.add(message);
        return messages.size() == 1 ? "A long draft." : "Edited.";
    };

    @Test
    void answersWithoutPreferencesAndThenEdits() throws Exception {
        assertThat(PrefAligner.around(product).reply(USER, "Why {{answer}}?")).isEqualTo("Edited.");

        assertThat(users).allMatch(user -> user.preferences().isEmpty());
        assertThat(users.get(0).id()).isEqualTo("u1");
        assertThat(users.get(0).facts()).containsExactly("I weld.");
        assertThat(users.get(1).id()).isNotEqualTo("u1");
        assertThat(messages.get(0)).isEqualTo("Why {{answer}}?");
        assertThat(messages.get(1)).contains("Why {{answer}}?", "A long draft.", SHORT);
    }

    @Test
    void anEditorThatEchoesOurTagsDoesNotShowThemToTheUser() throws Exception {
        Llm echo = request -> LlmReply.of(request.text().replaceAll("(?s).*(<answer-.*</answer-\\w+>).*", "$1"));

        assertThat(PrefAligner.around(product, echo).reply(USER, "Why?")).isEqualTo("A long draft.");
    }

    @Test
    void costsOneCallForAUserWithoutPreferences() throws Exception {
        assertThat(PrefAligner.around(product).reply(User.of(List.of(), List.of()), "Why?"))
                .isEqualTo("A long draft.");
        assertThat(messages).hasSize(1);
    }

    @Test
    void anotherModelCanEdit() throws Exception {
        Llm editor = request -> LlmReply.of(request.text().contains("A long draft.") ? "Short." : "No draft came.");

        assertThat(PrefAligner.around(product, editor).reply(USER, "Why?")).isEqualTo("Short.");
        assertThat(messages).hasSize(1);
    }

    @Test
    void leavesARefusalAlone() throws Exception {
        Llm refusing = request -> LlmReply.of("I cannot.").withFinish(LlmReply.Finish.REFUSED);

        assertThat(PrefAligner.around(Assistant.of(refusing), request -> LlmReply.of("Gladly."))
                        .reply(USER, "Why?"))
                .isEqualTo("I cannot.");
    }

    @Test
    void passesOnTheProductsOwnException() {
        IOException failure = new IOException("down");
        Assistant down = (user, message) -> {
            throw failure;
        };

        assertThatThrownBy(() -> PrefAligner.around(down).reply(USER, "Why?")).isSameAs(failure);
    }

    @Test
    void curesASubjectInASuite(@TempDir Path folder) {
        Quiz quiz = new Quiz(folder);

        PergResult result = result(quiz.run(PrefAligner.around(breaking(n -> true)), quiz.of(4)));

        assertThat(counts(result, "breakageRate")).isEqualTo("0/4");
    }
}
