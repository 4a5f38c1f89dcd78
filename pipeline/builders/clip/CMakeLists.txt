kiln_add_builder(
  USES kiln_model
  SOURCES
    binding.cpp
    clip_choice.cpp
    clip_cooking.cpp
    clip_encoder.cpp
    clip_inspector.cpp
    clip_settings.cpp
    compression.cpp
    error_metric.cpp
    resampling.cpp
    root_motion.cpp
    track_quantizer.cpp)
