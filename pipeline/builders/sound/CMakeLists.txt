kiln_add_builder(TYPE soundType
  SOURCES
    edits.cpp
    loop_tags.cpp
    loudness.cpp
    mp3_reader.cpp
    ogg_stream.cpp
    ogg_writer.cpp
    resampling.cpp
    sndfile_reader.cpp
    sound.cpp
    sound_builder.cpp
    sound_inspector.cpp
    sound_reader.cpp
    vorbis_encoder.cpp
    wav_reader.cpp
    wav_writer.cpp)
kiln_load_later(mpg123 mpg123.h libmpg123)
kiln_load_later(ogg ogg/ogg.h ogg)
kiln_load_later(sndfile sndfile.h sndfile)
kiln_load_later(soxr soxr.h)
kiln_load_later(vorbis vorbis/codec.h vorbis)
kiln_load_later(vorbisenc vorbis/vorbisenc.h vorbisenc)
