package dev.tailrace.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Set;
import java.util.TreeSet;

/** The names of the files that have been read and are still there, as 64 bits of each one's SHA-256. */
final class ReadNames {
    private final MessageDigest digest;
    private Set<Long> read = new TreeSet<>();
    private Set<Long> seen = new TreeSet<>();

    ReadNames(byte[] saved) throws NoSuchAlgorithmException {
        digest = MessageDigest.getInstance("SHA-256");
        for (LongBuffer hashes = ByteBuffer.wrap(saved).asLongBuffer(); hashes.hasRemaining(); ) {
            read.add(hashes.get());
        }
    }

    int size() {
        return read.size();
    }

    void add(String name) {
        read.add(hash(name));
    }

    /** Notes a name in a listing, and says whether it is new. */
    boolean see(String name) {
        Long hash = hash(name);
        if (read.contains(hash)) {
            seen.add(hash);
            return false;
        }
        return true;
    }

    /** Forgets the names that the listing did not have. */
    void endListing() {
        read = seen;
        seen = new TreeSet<>();
    }

    byte[] toBytes() {
        ByteBuffer bytes = ByteBuffer.allocate(read.size() * Long.BYTES);
        read.forEach(bytes::putLong);
        return bytes.array();
    }

    private long hash(String name) {
        return ByteBuffer.wrap(digest.digest(name.getBytes(UTF_8))).getLong();
    }
}
