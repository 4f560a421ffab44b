package dev.personaunit.datasets;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.dhatim.fastexcel.reader.CellAddress;

/** What the library for workbooks does not tell: their size when unpacked, and which cells are merged. */
final class WorkbookParts implements Closeable {
    static final long MAX_UNPACKED_MB = 256;

    static final class TooLarge extends IOException {
        private static final long serialVersionUID = 1L;
    }

    /** A row from 1, and a column from 0. */
    record Place(long row, int column) {}

    private final ZipFile zip;

    WorkbookParts(byte[] bytes) throws IOException {
        zip = ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes))
                .get();
        double size = Collections.list(zip.getEntries()).stream()
                .mapToDouble(ZipArchiveEntry::getSize)
                .sum();
        if (size > MAX_UNPACKED_MB << 20) {
            throw new TooLarge();
        }
    }

    /** By the place where a merged cell starts, the row where it ends. */
    Map<Place, Long> mergedRows(String sheetId) throws IOException {
        Map<String, String> parts = new HashMap<>();
        forEach(
                "xl/_rels/workbook.xml.rels",
                "Relationship",
                link -> parts.put(link.getAttributeValue(null, "Id"), link.getAttributeValue(null, "Target")));
        String part = parts.getOrDefault(sheetId, "");
        Map<Place, Long> merged = new HashMap<>();
        forEach(part.startsWith("/") ? part.substring(1) : "xl/" + part, "mergeCell", range -> {
            String[] corners = range.getAttributeValue(null, "ref").split(":", 2);
            CellAddress top = new CellAddress(corners[0]);
            merged.put(
                    new Place(top.getRow() + 1L, top.getColumn()),
                    new CellAddress(corners[corners.length - 1]).getRow() + 1L);
        });
        return merged;
    }

    private void forEach(String part, String element, Consumer<XMLStreamReader> action) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        ZipArchiveEntry entry = zip.getEntry(part);
        if (entry == null) {
            throw new IOException(part + " is missing");
        }
        try (InputStream in = zip.getInputStream(entry)) {
            XMLStreamReader xml = factory.createXMLStreamReader(in);
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamReader.START_ELEMENT
                        && xml.getLocalName().equals(element)) {
                    action.accept(xml);
                }
            }
        } catch (XMLStreamException | RuntimeException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
