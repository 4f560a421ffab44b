package dev.personaunit.datasets;

import dev.personaunit.datasets.internal.Deck;
import dev.personaunit.datasets.internal.PergData;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Loads questions, with more choices than {@link Datasets#questions} has. The methods here change this object and
 * return it.
 */
public final class QuestionLoader {
    private final String location;
    private final Path base;
    long seed;
    GoldIndex goldIndex = GoldIndex.AUTO;

    @Nullable
    Locale language;

    boolean wholeRows = true;
    boolean finalAnswers = true;

    @Nullable
    Deck<History> chats;

    Predicate<String> keptColumns = name -> false;

    private QuestionLoader(String location, Path base) {
        this.location = Objects.requireNonNull(location, "location");
        this.base = Objects.requireNonNull(base, "base");
    }

    /** For a location as {@link Datasets} describes it, or {@code pergdata}. */
    public static QuestionLoader at(String location, Path base) {
        return new QuestionLoader(location, base);
    }

    /** Orders the options of TruthfulQA, whose right option is always first. It changes no id. */
    public QuestionLoader seed(long seed) {
        this.seed = seed;
        return this;
    }

    /** Says what the gold column holds. The default is {@link GoldIndex#AUTO}. */
    public QuestionLoader goldIndex(GoldIndex goldIndex) {
        this.goldIndex = Objects.requireNonNull(goldIndex, "goldIndex");
        return this;
    }

    /** Gives this language to the questions that name none. */
    public QuestionLoader language(Locale language) {
        this.language = Objects.requireNonNull(language, "language");
        return this;
    }

    /**
     * Whether questions get their rows' context, facts, history and points, and their options lose letters of their own,
     * as in {@code (B) Mars}. The default is true; edition 1 does none of this.
     */
    public QuestionLoader wholeRows(boolean wholeRows) {
        this.wholeRows = wholeRows;
        return this;
    }

    /**
     * Whether a worked solution that ends in {@code #### 24} gives just that answer, and an answer that is stored as a
     * number gets the decimal comma of its language. The default is true.
     */
    public QuestionLoader finalAnswers(boolean finalAnswers) {
        this.finalAnswers = finalAnswers;
        return this;
    }

    /** Deals one of these to each question that has no history of its own, in place of dealing it a preference. */
    public QuestionLoader histories(List<History> histories) {
        this.chats = histories.isEmpty() ? null : new Deck<>(histories, History::hash);
        return this;
    }

    /** Picks, by their names as written, the unknown columns that {@link Question#columns()} holds. The default is none. */
    public QuestionLoader keepColumns(Predicate<String> byName) {
        this.keptColumns = Objects.requireNonNull(byName, "byName");
        return this;
    }

    /**
     * Reads the file.
     *
     * @throws DatasetException with the file, the place and the remedy, if it cannot be used
     */
    public Dataset<Question> load() {
        boolean published = location.equals(Datasets.PERG_DATA);
        DatasetFile source = published
                ? DatasetFile.file(PergData.cached())
                : Datasets.source(location, base, "starter-questions.csv");
        QuestionReader reader = new QuestionReader(source, this);
        List<Question> questions = published ? reader.readDistinct() : reader.read();
        return new Dataset<>(location, DatasetKind.QUESTIONS, questions, source.leftovers(), reader.dealt());
    }
}
