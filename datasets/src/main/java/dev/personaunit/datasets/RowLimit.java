package dev.personaunit.datasets;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Stops a parser inside an oversized row, before it has filled the heap, and knows the line where that row began. */
final class RowLimit extends FilterReader {
    private static final int MAX_ROW = 1_000_000;

    /** Parsers read ahead, so part of the next row may count towards this one. */
    private static final int READ_AHEAD = 16_384;

    private long used;
    private long line = 1;

    RowLimit(Reader in) {
        super(in);
    }

    void startRow(long line) {
        this.line = line;
        used = 0;
    }

    long line() {
        return line;
    }

    @Override
    public int read() throws IOException {
        spend(1);
        return super.read();
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        spend(Math.max(count, 0));
        return count;
    }

    private void spend(int characters) {
        used += characters;
        if (used > MAX_ROW + READ_AHEAD) {
            throw new DatasetException("the row is over the limit of 1,000,000 characters. Shorten it, or close the"
                    + " quote or bracket that was left open.");
        }
    }
}
