// The editor's colours, fonts and icons.
#pragma once

#include <imgui.h>

namespace tw::theme {

inline constexpr ImU32 kBar = IM_COL32(22, 25, 27, 255);
inline constexpr ImU32 kPanel = IM_COL32(31, 35, 38, 255);
inline constexpr ImU32 kField = IM_COL32(45, 50, 54, 255);
inline constexpr ImU32 kFieldHover = IM_COL32(57, 64, 69, 255);
inline constexpr ImU32 kFill = IM_COL32(62, 104, 72, 255);
inline constexpr ImU32 kAccent = IM_COL32(139, 205, 112, 255);
inline constexpr ImU32 kText = IM_COL32(230, 233, 229, 255);
inline constexpr ImU32 kDim = IM_COL32(152, 161, 162, 255);
inline constexpr ImU32 kWarning = IM_COL32(240, 186, 92, 255);
inline constexpr ImU32 kError = IM_COL32(255, 138, 120, 255);
inline constexpr ImU32 kGlass = IM_COL32(18, 21, 23, 215);

inline constexpr ImU32 kMarker = IM_COL32(255, 150, 40, 255);  // What is picked in the picture.
inline constexpr float kIdleAlpha = 0.42F;

// Loads the fonts and sets the style of the current ImGui context.
// `pixel_density` is the framebuffer's pixels to one of ImGui's units.
void apply(float scale, float pixel_density = 1);

float scale();
ImFont* heading_font();
ImFont* small_font();
ImFont* large_font();

// Every size in the layout is a number of these: the height of ordinary text.
float em(float count = 1);

}  // namespace tw::theme

// From Fork Awesome.
namespace tw::icon {

inline constexpr const char* kAnchor = "\uf13d";
inline constexpr const char* kBark = "\uf039";
inline constexpr const char* kBranches = "\uf126";
inline constexpr const char* kBrush = "\uf1fc";
inline constexpr const char* kPencil = "\uf040";
inline constexpr const char* kPicture = "\uf03e";
inline constexpr const char* kCamera = "\uf030";
inline constexpr const char* kCheck = "\uf00c";
inline constexpr const char* kClose = "\uf00d";
inline constexpr const char* kCube = "\uf1b2";
inline constexpr const char* kExport = "\uf093";
inline constexpr const char* kEye = "\uf06e";
inline constexpr const char* kFile = "\uf016";
inline constexpr const char* kFolder = "\uf07b";
inline constexpr const char* kFrame = "\uf05b";
inline constexpr const char* kEyeShut = "\uf070";
inline constexpr const char* kGrid = "\uf00a";
inline constexpr const char* kHand = "\uf0a6";
inline constexpr const char* kHistory = "\uf0ca";
inline constexpr const char* kSearch = "\uf002";
inline constexpr const char* kSliders = "\uf1de";
inline constexpr const char* kTrash = "\uf014";
inline constexpr const char* kTurn = "\uf021";
inline constexpr const char* kLayers = "\uf009";
inline constexpr const char* kLeaf = "\uf06c";
inline constexpr const char* kOpen = "\uf07c";
inline constexpr const char* kPause = "\uf04c";
inline constexpr const char* kPlay = "\uf04b";
inline constexpr const char* kRedo = "\uf01e";
inline constexpr const char* kSave = "\uf0c7";
inline constexpr const char* kSaveAs = "\uf0c5";
inline constexpr const char* kScissors = "\uf0c4";
inline constexpr const char* kShuffle = "\uf074";
inline constexpr const char* kSun = "\uf185";
inline constexpr const char* kTree = "\uf1bb";
inline constexpr const char* kTrunk = "\uf07d";
inline constexpr const char* kUndo = "\uf0e2";
inline constexpr const char* kUp = "\uf062";
inline constexpr const char* kWarning = "\uf071";
inline constexpr const char* kDown = "\uf107";
inline constexpr const char* kRight = "\uf105";

}  // namespace tw::icon
