; Installs for one user, so it needs no administrator. windows.sh defines VERSION, FILES, ICON,
; REMOVALS and OUTPUT.
Target amd64-unicode
Name Treewright
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Treewright"
!define APP_PATH "Software\Microsoft\Windows\CurrentVersion\App Paths\treewright.exe"
!define TYPE "Treewright.Tree"
InstallDir "$LOCALAPPDATA\Programs\Treewright"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\treewright.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Other programs own most of these types, so Treewright only joins their "Open with" lists.
!macro FOR_EACH_TYPE COMMAND VALUE
  ${COMMAND} HKCU "Software\Classes\.json\OpenWithProgids" "${TYPE}" ${VALUE}
  ${COMMAND} HKCU "Software\Classes\.xml\OpenWithProgids" "${TYPE}" ${VALUE}
  ${COMMAND} HKCU "Software\Classes\.glb\OpenWithProgids" "${TYPE}" ${VALUE}
  ${COMMAND} HKCU "Software\Classes\.lsys\OpenWithProgids" "${TYPE}" ${VALUE}
!macroend
!define TELL_EXPLORER "System::Call shell32::SHChangeNotify(i0x08000000,i0,p0,p0)"

Section
  SetOutPath "$INSTDIR"
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS" ; The editor's dialogs start there.
  CreateShortcut "$SMPROGRAMS\Treewright.lnk" "$INSTDIR\treewright.exe"

  WriteRegStr HKCU "Software\Classes\${TYPE}" "" "Treewright tree"
  WriteRegStr HKCU "Software\Classes\${TYPE}\DefaultIcon" "" "$INSTDIR\treewright.exe,0"
  WriteRegStr HKCU "Software\Classes\${TYPE}\shell\open\command" "" '"$INSTDIR\treewright.exe" "%1"'
  WriteRegStr HKCU "Software\Classes\.lsys" "" "${TYPE}"
  !insertmacro FOR_EACH_TYPE WriteRegStr '""'
  WriteRegStr HKCU "${APP_PATH}" "" "$INSTDIR\treewright.exe"
  ${TELL_EXPLORER}

  WriteRegStr HKCU "${UNINSTALL}" DisplayName Treewright
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\treewright.exe"
  WriteRegStr HKCU "${UNINSTALL}" Publisher "The Treewright authors"
  WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

; Only what was installed goes. Presets, settings and any other file in the folder stay.
Section Uninstall
  Delete "$INSTDIR\uninstall.exe"
  !include "${REMOVALS}"
  Delete "$SMPROGRAMS\Treewright.lnk"
  ReadRegStr $0 HKCU "Software\Classes\.lsys" ""
  StrCmp $0 "${TYPE}" 0 +2
  DeleteRegValue HKCU "Software\Classes\.lsys" ""
  !insertmacro FOR_EACH_TYPE DeleteRegValue ""
  DeleteRegKey HKCU "Software\Classes\${TYPE}"
  DeleteRegKey HKCU "${APP_PATH}"
  DeleteRegKey HKCU "${UNINSTALL}"
  ${TELL_EXPLORER}
SectionEnd
