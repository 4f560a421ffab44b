package dev.personaunit.datasets;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.jspecify.annotations.Nullable;

/** The text of a spreadsheet's cell. A number whose format could make it mean something else is refused. */
final class SheetCells {
    private static final Pattern ERROR = Pattern.compile("#(?:N/A|[A-Z/0]+[!?])");

    /** How a workbook stores what XML cannot, such as the carriage returns of pasted text. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    /** A spreadsheet keeps 15 digits; any beyond them are the noise of binary fractions. */
    private static final MathContext KEPT = new MathContext(15, RoundingMode.HALF_UP);

    /** The formats that mean the same to {@link DecimalFormat}, between currency signs or quoted words. */
    private static final Pattern DECIMAL =
            Pattern.compile("(\"[^\"]*\"|\\p{Sc})?( ?(?:#,##)?0+(?:\\.0+#*)?%? ?)(\"[^\"]*\"|\\p{Sc})?");

    private SheetCells() {}

    /** Fails with the end of a sentence about the cell, if what it shows is no value or cannot be known. */
    static String shown(Cell cell) {
        Object value = cell.getValue();
        if (cell.getFormula() != null && value == null && !"".equals(cell.getRawValue())) {
            throw new DatasetException(
                    "has a formula whose result was not saved. Open the file in a spreadsheet program, and save it.");
        }
        if (value instanceof BigDecimal number) {
            return number(cell, number.round(KEPT));
        }
        if (value instanceof Boolean truth) {
            return truth ? "TRUE" : "FALSE";
        }
        String text = cell.getText();
        if (cell.getType() == CellType.ERROR
                || (cell.getType() == CellType.FORMULA && ERROR.matcher(text).matches())) {
            throw new DatasetException("shows the error " + DatasetText.quote(text)
                    + ". Correct it; to keep text that starts" + " with =, + or -, type an apostrophe first.");
        }
        return ESCAPE.matcher(text)
                .replaceAll(
                        code -> Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(code.group(1)))));
    }

    private static String number(Cell cell, BigDecimal number) {
        int id = Objects.requireNonNullElse(cell.getDataFormatId(), 0);
        String format = Objects.requireNonNullElse(cell.getDataFormatString(), id == 0 ? "General" : "#" + id);
        // The format for positive numbers, without its padding, its escapes and the locale of its currency.
        String plain = format.replaceAll(";.*|[_*].|\\\\", "").replaceAll("\\[\\$([^-\\]]*)[^]]*]", "$1");
        if (plain.matches("(?i)general|@")) {
            return number.stripTrailingZeros().toPlainString();
        }
        Matcher decimal = DECIMAL.matcher(plain);
        if (decimal.matches()) {
            DecimalFormat digits = new DecimalFormat(decimal.group(2), DecimalFormatSymbols.getInstance(Locale.ROOT));
            digits.setRoundingMode(RoundingMode.HALF_UP);
            return (number.signum() < 0 ? "-" : "")
                    + unquoted(decimal.group(1))
                    + digits.format(number.abs())
                    + unquoted(decimal.group(3));
        }
        // A date without its year may be what the spreadsheet made of 1/2, and one without its day of 3/50.
        if (plain.matches("(?i)(?=.*y)(?=.*m)(?=.*d)[dmy\\W]+")
                && cell.getType() == CellType.NUMBER
                && cell.asDate().toLocalTime().equals(LocalTime.MIDNIGHT)) {
            return cell.asDate().toLocalDate().toString();
        }
        throw new DatasetException("has the number format " + DatasetText.quote(format)
                + ", which we do not read. Format the cell as text, and type what it should show.");
    }

    private static String unquoted(@Nullable String words) {
        return words == null ? "" : words.replace("\"", "");
    }
}
