#include "common/platform/zip.h"

#include <minizip/unzip.h>
#include <minizip/zip.h>

#include <utility>

#include "common/base/error.h"
#include "common/base/limits.h"

namespace mwif {
namespace {

/// On a large save, zlib's usual level takes three times as long.
constexpr int deflate_level = 2;

ZipMedium& medium_at(void* stream) { return *static_cast<ZipMedium*>(stream); }

uLong read_medium(void* /*opaque*/, void* stream, void* room, uLong size) {
  ZipMedium& medium = medium_at(stream);
  const std::size_t count = medium.offset < medium.content.size()
                                ? medium.content.copy(static_cast<char*>(room), size, medium.offset)
                                : 0;
  medium.offset += count;
  return static_cast<uLong>(count);
}

uLong write_medium(void* /*opaque*/, void* stream, const void* bytes, uLong size) {
  ZipMedium& medium = medium_at(stream);
  try {
    if (!medium.failure) {
      medium.write(medium.offset, {static_cast<const char*>(bytes), size});
    }
  } catch (...) {
    medium.failure = std::current_exception();
  }
  medium.offset += size;
  return medium.failure ? 0 : size;
}

long seek_medium(void* /*opaque*/, void* stream, ZPOS64_T offset, int origin) {
  ZipMedium& medium = medium_at(stream);
  if (origin != ZLIB_FILEFUNC_SEEK_CUR) {
    medium.offset = origin == ZLIB_FILEFUNC_SEEK_END ? medium.content.size() : 0;
  }
  medium.offset += offset;
  return 0;
}

zlib_filefunc64_def functions_for(ZipMedium& medium) {
  const auto all_is_well = [](void* /*opaque*/, void* /*stream*/) { return 0; };
  return {[](void* opaque, const void* /*name*/, int /*mode*/) { return opaque; },
          read_medium,
          write_medium,
          [](void* /*opaque*/, void* stream) -> ZPOS64_T { return medium_at(stream).offset; },
          seek_medium,
          all_is_well,
          all_is_well,
          &medium};
}

void need_sound_zip(bool holds, const char* code) {
  if (!holds) {
    refuse(code, "it is damaged or cut short");
  }
}

}  // namespace

ZipReader::ZipReader(ByteView content, std::size_t most_members, const char* code)
    : medium_(std::make_unique<ZipMedium>(ZipMedium{content})),
      file_(nullptr, unzClose),
      code_(code) {
  zlib_filefunc64_def functions = functions_for(*medium_);
  file_.reset(unzOpen2_64("", &functions));
  need_sound_zip(file_ != nullptr, code);
  std::uint64_t unclaimed = content.size();
  for (int status = unzGoToFirstFile(file_.get()); status != UNZ_END_OF_LIST_OF_FILE;
       status = unzGoToNextFile(file_.get())) {
    unz_file_info64 facts{};
    unz64_file_pos place{};
    std::string name(limits::label_bytes, '\0');
    need_sound_zip(status == UNZ_OK && unzGetFilePos64(file_.get(), &place) == UNZ_OK &&
                       unzGetCurrentFileInfo64(file_.get(), &facts, name.data(),
                                               static_cast<uLong>(name.size()), nullptr, 0, nullptr,
                                               0) == UNZ_OK,
                   code);
    // A bomb's members share their bytes.
    need_sound_zip(facts.compressed_size <= unclaimed, code);
    unclaimed -= facts.compressed_size;
    name.resize(std::min<std::size_t>(facts.size_filename, name.size()));
    members_.push_back({std::move(name), facts.uncompressed_size, (facts.flag & 1U) != 0,
                        place.pos_in_zip_directory, place.num_of_file});
    if (members_.size() > most_members) {
      refuse(code, "it has more than " + std::to_string(most_members) + " members");
    }
  }
}

ZipReader::Source ZipReader::open(const Member& member) {
  const unz64_file_pos place{member.offset, member.number};
  unz_file_info64 facts{};
  need_sound_zip(unzGoToFilePos64(file_.get(), &place) == UNZ_OK &&
                     unzGetCurrentFileInfo64(file_.get(), &facts, nullptr, 0, nullptr, 0, nullptr,
                                             0) == UNZ_OK,
                 code_);
  if (facts.compression_method != 0 && facts.compression_method != Z_DEFLATED) {
    refuse(code_, "it is compressed by another method than Deflate");
  }
  need_sound_zip(unzOpenCurrentFile(file_.get()) == UNZ_OK, code_);
  return [file = file_.get(), left = member.size, code = code_](std::span<char> room) mutable {
    const std::size_t count = std::min(room.size(), left);
    if (count > 0) {
      left -= count;
      need_sound_zip(
          std::cmp_equal(unzReadCurrentFile(file, room.data(), static_cast<unsigned>(count)),
                         count),
          code);
      need_sound_zip(left > 0 || unzCloseCurrentFile(file) == UNZ_OK, code);
    }
    return count;
  };
}

ZipWriter::ZipWriter(WriteAt write)
    : medium_(std::make_unique<ZipMedium>(ZipMedium{{}, std::move(write)})),
      file_(nullptr, [](void* file) { return zipClose(file, nullptr); }) {
  zlib_filefunc64_def functions = functions_for(*medium_);
  file_.reset(zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &functions));
  check(file_ ? ZIP_OK : ZIP_INTERNALERROR);
}

void ZipWriter::check(int status) const {
  if (medium_->failure) {
    std::rethrow_exception(medium_->failure);
  }
  if (status != ZIP_OK) {
    throw std::bad_alloc();
  }
}

void ZipWriter::add(const std::string& name, const std::function<void(const Sink&)>& fill) {
  // ZIP's first day, so that every player gets the same file.
  zip_fileinfo facts{};
  facts.tmz_date.tm_mday = 1;
  facts.tmz_date.tm_year = 1980;
  check(zipOpenNewFileInZip(file_.get(), name.c_str(), &facts, nullptr, 0, nullptr, 0, nullptr,
                            Z_DEFLATED, deflate_level));
  fill([&](ByteView piece) {
    check(zipWriteInFileInZip(file_.get(), piece.data(), static_cast<unsigned>(piece.size())));
  });
  check(zipCloseFileInZip(file_.get()));
}

void ZipWriter::finish() { check(zipClose(file_.release(), nullptr)); }

}  // namespace mwif
