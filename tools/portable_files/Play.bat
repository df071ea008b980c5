@echo off
setlocal DisableDelayedExpansion
if not exist "%~dp0python\pythonw.exe" goto packed
set ROOM=
if exist "%~dp0room" set ROOM=--room "%~dp0room"
start "" "%~dp0python\pythonw.exe" -I -B -m game %ROOM%
exit /b
:packed
echo Mazerun's files are missing. Right-click the zip, choose Extract All, and start it from there.
pause
