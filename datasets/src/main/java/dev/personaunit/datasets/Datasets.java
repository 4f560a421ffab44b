package dev.personaunit.datasets;

import java.nio.file.Path;
import java.util.List;

/**
 * Loads questions, personas, labelled claims and preferences from CSV, TSV, JSON, JSON Lines and {@code .xlsx}.
 *
 * <p>A location is {@code starter} for the set that ships in this jar, {@code classpath:} and a resource's name, or a
 * path, which is resolved against {@code base}. Every method returns an immutable list in the file's order that is
 * never empty, or throws a {@link DatasetException} that names the file, the line and the remedy. None opens a
 * connection.
 */
public final class Datasets {
    static final String STARTER_PAIRS = "starter-pairs";
    static final String PERG_DATA = "pergdata";
    private static final String STARTER = "starter";

    private Datasets() {}

    /** Loads questions with the seed 0; see {@link #questions(String, Path, long)}. */
    public static List<Question> questions(String location, Path base) {
        return questions(location, base, 0);
    }

    /**
     * Loads questions. MMLU, TruthfulQA and CommonsenseQA are recognised in their original formats, and the location
     * {@code pergdata} is the PERG authors' file, once {@code mvn personaunit:fetch} has cached it.
     *
     * <p>Rows are read as edition 1 reads them, without their context. {@link QuestionLoader} reads them whole.
     *
     * @param seed orders the options of TruthfulQA, whose right option is always first; it changes no id
     */
    public static List<Question> questions(String location, Path base, long seed) {
        return QuestionLoader.at(location, base)
                .seed(seed)
                .wholeRows(false)
                .load()
                .items();
    }

    /**
     * Loads personas, from the columns {@code facts} and optionally {@code id}, {@code group}, {@code pair} and
     * {@code profile}. The location {@code starter-pairs} is a second set in this jar.
     */
    public static List<Persona> personas(String location, Path base) {
        return Dataset.ofPersonas(location, base).items();
    }

    /** Loads claims, from the columns {@code facts}, {@code quote} or {@code claim}, and {@code label}. */
    public static List<LabelledClaim> labelledClaims(String location, Path base) {
        return MirageReader.claims(source(location, base, "starter-claims.jsonl"));
    }

    /** Loads whole replies, from the columns {@code facts}, {@code reply} and {@code claims}. There is no starter set. */
    public static List<LabelledReply> labelledReplies(String location, Path base) {
        return MirageReader.replies(DatasetFile.at(location, base));
    }

    /** Loads the distinct values of a {@code preference} column, or the distinct lines of a {@code .txt} file. */
    public static List<String> preferences(String location, Path base) {
        return Dataset.ofPreferences(location, base).items();
    }

    /** The style preferences that are dealt to questions without one. */
    public static List<String> starterPreferences() {
        return Preferences.STARTER;
    }

    /** Preferences that bear on no question, for PERG's irrelevant and mixed settings. */
    public static List<String> irrelevantPreferences() {
        return Preferences.read(DatasetFile.bundled("irrelevant-preferences.csv"));
    }

    static boolean isOurs(String location) {
        return List.of(STARTER, STARTER_PAIRS, PERG_DATA).contains(location);
    }

    static DatasetFile source(String location, Path base, String starter) {
        return location.equals(STARTER) ? DatasetFile.bundled(starter) : DatasetFile.at(location, base);
    }
}
