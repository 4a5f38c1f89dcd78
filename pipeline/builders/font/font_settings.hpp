#pragma once

#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {

extern const Setting axesSetting;
extern const Setting faceSetting;
extern const Setting fallbacksSetting;
extern const Setting fieldSizeSetting;
extern const Setting hintingSetting;
extern const Setting sizesSetting;
extern const Setting weightSetting;

}  // namespace kiln::pipeline
